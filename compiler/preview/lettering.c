/* A small font of pen strokes, so that pictures need no font file. */
#include "compiler/preview/lettering.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"

/* From the space to the tilde. A stroke is a run of points, each a digit for x and one for y.
 * Capitals reach from y = 0 to the baseline at 7, small letters start at 2, and tails end at 9. */
static const char *const glyphs[] = {
    "",
    "0004 0707",
    "0002 2022",
    "1117 3137 0343 0545",
    "413010010213334446371706 2028",
    "0740 0001 4647",
    "57120110203132040617274554",
    "0002",
    "201103051728",
    "001123251708",
    "2125 0244 0442",
    "2226 0444",
    "161708",
    "0434",
    "0707",
    "0730",
    "103041463717060110",
    "012027",
    "01103041420747",
    "0110304142334446371706 2333",
    "3730040555",
    "400003334446371706",
    "413010010617374644331304",
    "004017",
    "103041423313020110 1304061737464433",
    "061737464130100103143443",
    "0303 0707",
    "1313 161708",
    "320436",
    "0343 0545",
    "023406",
    "01103041422425 2727",
    "43332425364652413111020718 1848",
    "072047 1535",
    "00304142334446370700 0333",
    "4130100106173746",
    "003041463707 0700",
    "40000747 0333",
    "400007 0333",
    "41301001061737464424",
    "0007 4047 0343",
    "0007",
    "3036271706",
    "0007 4004 1347",
    "000747",
    "0700356067",
    "07004740",
    "103041463717060110",
    "07003041433404",
    "103041463717060110 2558",
    "07003041433404 2447",
    "413010010213334446371706",
    "0040 2027",
    "000617374640",
    "002740",
    "0027416780",
    "0047 4007",
    "002440 2427",
    "00400747",
    "20000828",
    "0037",
    "00202808",
    "022042",
    "0848",
    "0011",
    "12324347 44140506173746",
    "0007 0312324346371706",
    "4332120306173746",
    "4047 4332120306173746",
    "04444332120306173746",
    "30201117 0232",
    "42483919 4332120306173746",
    "0007 0312324347",
    "0207 0000",
    "121809 1010",
    "0007 3205 1437",
    "000617",
    "0207 0312223337 3342526367",
    "0207 0312324347",
    "123243463717060312",
    "0209 0312324346371706",
    "4249 4332120306173746",
    "0207 042232",
    "43321203143546371706",
    "10162737 0232",
    "0206173746 4247",
    "022742",
    "0217335762",
    "0247 4207",
    "0227 42281909",
    "02420747",
    "20111304151728",
    "0008",
    "00111324151708",
    "04133544",
};

enum {
    CAPITAL_UNITS = 7,
    SPACE_UNITS = 1,
    GAP_UNITS = 2
};

/* Moves past one character. Those outside ASCII show as question marks. */
static const char *next_glyph(const char **text, const char *end) {
    uint32_t character;
    *text += utf8_decode(*text, end, &character);
    return glyphs[(character >= ' ' && character <= '~' ? character : '?') - ' '];
}

static int glyph_units(const char *strokes) {
    int width = *strokes ? 0 : SPACE_UNITS;
    for (; *strokes; strokes += *strokes == ' ' ? 1 : 2)
        if (*strokes - '0' > width)
            width = *strokes - '0';
    return width + GAP_UNITS;
}

float text_width(const char *text, float size) {
    int units = -GAP_UNITS;
    for (const char *end = text + strlen(text); text < end;)
        units += glyph_units(next_glyph(&text, end));
    return units * size / CAPITAL_UNITS;
}

float draw_text(canvas *image, float x, float y, float size, uint32_t color, const char *text) {
    float unit = size / CAPITAL_UNITS, thickness = fmaxf(0.8f * unit, 1.1f);
    y = floorf(y) + 0.5f;
    for (const char *end = text + strlen(text); text < end;) {
        const char *glyph = next_glyph(&text, end);
        float left = floorf(x) + 0.5f;
        for (const char *p = glyph; *p && p[2]; p += p[2] == ' ' ? 3 : 2)
            if (p[2] != ' ')
                canvas_line(image, left + (p[0] - '0') * unit, y + (p[1] - '0') * unit,
                            left + (p[2] - '0') * unit, y + (p[3] - '0') * unit, thickness, color);
        x += glyph_units(glyph) * unit;
    }
    return x;
}

void draw_paragraph(canvas *image, float x, float y, float width, float size, uint32_t color,
                    const char *text) {
    float pen = x;
    buffer word = {0};
    while (*text) {
        size_t length = strcspn(text, " ");
        length += text[length] == ' ';
        word.count = 0;
        buffer_append(&word, text, length);
        if (pen > x && pen + text_width(word.items, size) > x + width) {
            pen = x;
            y += 1.8f * size;
        }
        pen = draw_text(image, pen, y, size, color, word.items);
        text += length;
    }
    free(word.items);
}
