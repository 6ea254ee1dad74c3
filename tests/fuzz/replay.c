// Usage: fuzzer --target=NAME FILE...
// Takes libFuzzer's place in an ordinary build, and gives the target each file once.
#include "fuzz.h"

#include "base/file.h"

#include <stdio.h>

int main(int count, char **arguments) {
    LLVMFuzzerInitialize(&count, &arguments);
    for (int i = 2; i < count; i++) {
        Text input = {0};
        if (!file_read(arguments[i], &input)) {
            perror(arguments[i]);
            return 2;
        }
        fprintf(stderr, "%s\n", arguments[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)text_string(&input), input.length);
        text_free(&input);
    }
    return count > 2 ? 0 : 2;
}
