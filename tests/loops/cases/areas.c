// A bound may be a product of sizes, wherever those are kept.
#include <stdio.h>

typedef struct {
    int w, h;
} Image;

static int width = 3, height = 5, a[64];

static void brighten(const Image *image, int *pixels) {
    // script 12: reverse([0], 1);
    for (int i = 0; i < image->w * image->h; i++) // parallel
        pixels[i] = i % 2 + 1;
}

int main(void) {
    Image image = {7, 9};
    brighten(&image, a), brighten((Image *)a, a + 1);
    // script 20: reverse([0], 1);
    for (int i = 0; i < width * height; i++) // parallel
        a[i] += i;
    for (int i = 0; i < image.w * image.h; i++)
        image.w = 1; // refused: changes within the nest
    printf("%d %d %d %d\n", a[1], a[2], a[14], a[62]);
    return 0;
}
