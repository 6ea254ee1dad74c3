// The table that libstdc++'s narrow fills, as for each std::regex, is not the program's race.
#include <locale>
#include <thread>

char narrowed;

static void narrow() {
    narrowed = std::use_facet<std::ctype<char>>(std::locale()).narrow('a', 0); // race narrowed: write
}

int main() {
    std::thread first(narrow), second(narrow);
    first.join();
    second.join();
}
