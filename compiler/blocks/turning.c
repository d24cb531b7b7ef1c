/* Turns and mirrors block states. States that spell their direction (facing=north, east=true,
 * shape=inner_left) move word by word, whichever game or mod they come from. Those that number it
 * have a row in a table. */
#include "compiler/blocks/turning.h"

#include <stdlib.h>
#include <string.h>

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcmp(text + length - ending_length, ending) == 0;
}

/* Directions in words */

typedef struct {
    const char *word;
    const char *moved[2]; /* by block_move */
} direction_word;

/* The sides come first, in the order in which Minecraft pairs them: north_south, south_east. */
enum {
    SIDE_COUNT = 4
};
static const direction_word direction_words[] = {
    {"north", {"east", "north"}},
    {"south", {"west", "south"}},
    {"east", {"south", "west"}},
    {"west", {"north", "east"}},
    {"northeast", {"southeast", "northwest"}},
    {"southeast", {"southwest", "southwest"}},
    {"southwest", {"northwest", "southeast"}},
    {"northwest", {"northeast", "northeast"}},
    {"left", {"left", "right"}},
    {"right", {"right", "left"}},
};

static size_t word_length(const char *text) {
    return strcspn(text, "_:");
}

/* The entry for the word that the text starts with, or NULL. */
static const direction_word *direction_at(const char *text) {
    size_t length = word_length(text);
    for (size_t i = 0; i < COUNT_OF(direction_words); i++) {
        const char *word = direction_words[i].word;
        if (strncmp(word, text, length) == 0 && !word[length])
            return &direction_words[i];
    }
    return NULL;
}

static bool is_side(const direction_word *word) {
    return word && word < direction_words + SIDE_COUNT;
}

static const char *last_word(const char *text, const char *end) {
    while (end > text && !strchr("_:", end[-1]))
        end--;
    return end;
}

/* If the text ends in two sides, returns where they start and whether they are in usual order. */
static const char *final_pair(const char *text, bool *in_order) {
    const char *second = last_word(text, text + strlen(text));
    if (second == text || second[-1] != '_' || !is_side(direction_at(second)))
        return NULL;
    const char *first = last_word(text, second - 1);
    if (!is_side(direction_at(first)))
        return NULL;
    *in_order = direction_at(first) < direction_at(second);
    return first;
}

static const char *move_words(arena *pool, const char *text, block_move move) {
    buffer words = {0};
    for (const char *word = text;; word++) {
        size_t length = word_length(word);
        const direction_word *direction = direction_at(word);
        if (direction)
            buffer_text(&words, direction->moved[move]);
        else
            buffer_append(&words, word, length);
        word += length;
        if (!*word)
            break;
        buffer_append(&words, word, 1);
    }
    const char *moved = arena_text(pool, words.items, words.count);
    free(words.items);

    /* A turned north_east is south_east, not east_south. */
    bool was_in_order = false, is_in_order = false;
    const char *pair = final_pair(text, &was_in_order) ? final_pair(moved, &is_in_order) : NULL;
    if (!pair || was_in_order == is_in_order)
        return moved;
    int length = (int)word_length(pair);
    return arena_format(pool, "%.*s%s_%.*s", (int)(pair - moved), moved, pair + length + 1, length,
                        pair);
}

/* Directions in numbers */

/* Each value moves to the next in its cycle. Commas separate cycles; other values stay. */
typedef struct {
    const char *key;
    const char *name_ending; /* the first row that fits is used */
    const char *cycles[2];   /* by block_move */
} dial;

#define SIXTEENTHS                                                                                 \
    { "0 4 8 12,1 5 9 13,2 6 10 14,3 7 11 15", "1 15,2 14,3 13,4 12,5 11,6 10,7 9" }

static const dial dials[] = {
    {"rotation", "", SIXTEENTHS},

    /* Bedrock. Its doors and small dripleaves are a quarter turn away from what they say. */
    {"coral_direction", "", {"2 1 3 0", "0 1"}},
    {"coral_fan_direction", "", {"0 1", ""}},
    {"direction", "trapdoor", {"3 0 2 1", "0 1"}},
    {"direction", "_door", {"0 1 2 3", "0 2"}},
    {"direction", "small_dripleaf_block", {"0 1 2 3", "0 2"}},
    {"direction", "", {"0 1 2 3", "1 3"}},
    {"door_hinge_bit", "", {"", "0 1,false true"}},
    {"facing_direction", "", {"2 5 3 4", "4 5"}},
    {"ground_sign_direction", "", SIXTEENTHS},
    {"huge_mushroom_bits", "", {"1 3 9 7,2 6 8 4", "1 3,4 6,7 9"}},
    {"minecraft:cardinal_direction", "_door", {"north east south west", "north south"}},
    {"minecraft:cardinal_direction",
     "small_dripleaf_block",
     {"north east south west", "north south"}},
    {"powered_shelf_type", "", {"", "1 3"}},
    {"rail_direction", "", {"0 1,4 2 5 3,6 7 8 9", "2 3,6 7,8 9"}},
    {"weirdo_direction", "", {"3 0 2 1", "0 1"}},
};

static const dial axis_dial = {"axis", "", {"x z", ""}};

/* A Bedrock jigsaw's `rotation` is about its front. By facing_direction: down, up, sideways. */
static const dial jigsaw_dials[] = {
    {"rotation", "", {"3 2 1 0", "1 3"}},
    {"rotation", "", {"0 1 2 3", "1 3"}},
    {"rotation", "", {"", "1 3"}},
};

static const dial *dial_for(const block_text *block, const char *key) {
    if (ends_with(key, "axis"))
        return &axis_dial;
    const char *front = strcmp(key, "rotation") ? NULL : block_text_get(block, "facing_direction");
    if (front)
        return &jigsaw_dials[strcmp(front, "0") == 0 ? 0 : strcmp(front, "1") == 0 ? 1 : 2];
    for (size_t i = 0; i < COUNT_OF(dials); i++)
        if (strcmp(dials[i].key, key) == 0 && ends_with(block->name, dials[i].name_ending))
            return &dials[i];
    return NULL;
}

/* NULL when the value is in no cycle. */
static const char *next_in_cycle(arena *pool, const char *cycles, const char *value) {
    const char *first = cycles;
    for (const char *each = cycles; *each;) {
        size_t length = strcspn(each, " ,");
        char separator = each[length];
        const char *after = each + length + (separator != '\0');
        if (strncmp(each, value, length) == 0 && !value[length]) {
            const char *next = separator == ' ' ? after : first;
            return arena_text(pool, next, strcspn(next, " ,"));
        }
        if (separator == ',')
            first = after;
        each = after;
    }
    return NULL;
}

/* -1 unless the text is a number from 0 to 255. */
static int byte_in(const char *text) {
    size_t digits = strspn(text, "0123456789");
    long number = digits >= 1 && digits <= 3 && !text[digits] ? strtol(text, NULL, 10) : -1;
    return number <= 255 ? (int)number : -1;
}

/* Bedrock keeps south, west, north and east in four bits, from `shift` up. */
static const char *move_side_bits(arena *pool, const char *value, int shift, block_move move) {
    int bits = byte_in(value);
    if (bits < 0)
        return value;
    int sides = bits >> shift & 15;
    int moved = move == MOVE_TURN ? (sides << 1 | sides >> 3) & 15
                                  : (sides & 5) | (sides & 2) << 2 | (sides & 8) >> 2;
    return arena_format(pool, "%d", (bits & ~(15 << shift)) | moved << shift);
}

static const char *move_value(arena *pool, const block_text *block, block_state state,
                              block_move move) {
    if (strcmp(state.key, "vine_direction_bits") == 0)
        return move_side_bits(pool, state.value, 0, move);
    if (strcmp(state.key, "multi_face_direction_bits") == 0)
        return move_side_bits(pool, state.value, 2, move);

    const dial *row = dial_for(block, state.key);
    const char *next = row ? next_in_cycle(pool, row->cycles[move], state.value) : NULL;
    if (next)
        return next;
    /* A mod may use a dial's key for words: rotation=north. */
    bool stays = row && next_in_cycle(pool, row->cycles[MOVE_TURN], state.value);
    return stays ? state.value : move_words(pool, state.value, move);
}

/* Luanti */

bool param2_kind_named(const char *name, param2_kind *out) {
    static const struct {
        const char *name;
        param2_kind kind;
    } kinds[] = {
        {"facedir", PARAM2_FACEDIR},
        {"colorfacedir", PARAM2_FACEDIR},
        {"wallmounted", PARAM2_WALLMOUNTED},
        {"colorwallmounted", PARAM2_WALLMOUNTED},
        {"4dir", PARAM2_4DIR},
        {"color4dir", PARAM2_4DIR},
        {"degrotate", PARAM2_DEGROTATE},
        {"colordegrotate", PARAM2_COLOR_DEGROTATE},
        {"none", PARAM2_NONE},
        {"color", PARAM2_NONE},
        {"flowingliquid", PARAM2_NONE},
        {"glasslikeliquidlevel", PARAM2_NONE},
        {"leveled", PARAM2_NONE},
        {"meshoptions", PARAM2_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0) {
            *out = kinds[i].kind;
            return true;
        }
    }
    return false;
}

/* The numbers of the sides in `wallmounted`. */
enum {
    UP,
    DOWN,
    EAST,
    WEST,
    SOUTH,
    NORTH,
    FACE_COUNT
};

static const int moved_face[][FACE_COUNT] = {
    [MOVE_TURN] = {UP, DOWN, SOUTH, NORTH, WEST, EAST},
    [MOVE_MIRROR_X] = {UP, DOWN, WEST, EAST, SOUTH, NORTH},
};

/* Where a node's top and its +z side point: facedir / 4 picks the row, facedir % 4 the back. */
static const struct {
    int top, backs[4];
} facedirs[FACE_COUNT] = {
    {UP, {SOUTH, EAST, NORTH, WEST}}, {SOUTH, {DOWN, EAST, UP, WEST}},
    {NORTH, {UP, EAST, DOWN, WEST}},  {EAST, {SOUTH, DOWN, NORTH, UP}},
    {WEST, {SOUTH, UP, NORTH, DOWN}}, {DOWN, {SOUTH, WEST, NORTH, EAST}},
};

/* No param2 mirrors a node, so its own symmetry must. Most are the same left and right; those that
 * are symmetric about a diagonal need so many quarters more about their own top. */
static int quarters_after_mirror(const char *name) {
    if (strstr(name, "stair_") && (strstr(name, "_inner") || strstr(name, "_outer")))
        return 1;
    return strcmp(name, "doors:hidden") == 0 ? 3 : 0;
}

static int move_facedir(const char *name, int facedir, block_move move) {
    if (facedir >= 4 * FACE_COUNT)
        return facedir;
    int top = moved_face[move][facedirs[facedir / 4].top];
    int back = moved_face[move][facedirs[facedir / 4].backs[facedir % 4]];
    int row = 0, quarters = 0;
    while (facedirs[row].top != top)
        row++;
    while (facedirs[row].backs[quarters] != back)
        quarters++;
    if (move == MOVE_MIRROR_X)
        quarters += quarters_after_mirror(name);
    return 4 * row + quarters % 4;
}

/* The engine counts angles against our turn. */
static int move_angle(int angle, int circle, block_move move) {
    if (angle >= circle)
        return angle;
    return (move == MOVE_TURN ? angle + circle - circle / 4 : circle - angle) % circle;
}

static int move_param2(const char *name, int param2, param2_kind kind, block_move move) {
    switch (kind) {
    case PARAM2_FACEDIR:
        return (param2 & ~31) | move_facedir(name, param2 & 31, move);
    case PARAM2_WALLMOUNTED:
        return (param2 & 7) < FACE_COUNT ? (param2 & ~7) | moved_face[move][param2 & 7] : param2;
    case PARAM2_4DIR:
        return (param2 & ~3) | move_angle(param2 & 3, 4, move);
    case PARAM2_DEGROTATE:
        return move_angle(param2, 240, move);
    case PARAM2_COLOR_DEGROTATE:
        return (param2 & ~31) | move_angle(param2 & 31, 24, move);
    case PARAM2_NONE:
        break;
    }
    return param2;
}

/* Doors of the `doors` mod have a node for each hinge: _a and _b, and when opened _c and _d. */
static const char *mirror_door_name(arena *pool, const char *name) {
    const char *hinge = strrchr(name, '_');
    const char *other =
        hinge && strstr(name, "door") ? next_in_cycle(pool, "_a _b,_c _d", hinge) : NULL;
    return other ? arena_format(pool, "%.*s%s", (int)(hinge - name), name, other) : name;
}

static block_text move_node(arena *pool, block_text node, param2_kind kind, block_move move) {
    const char *stated = block_text_get(&node, "param2");
    int param2 = stated ? byte_in(stated) : 0;
    if (param2 < 0)
        return node;
    int moved = move_param2(node.name, param2, kind, move);
    if (kind == PARAM2_FACEDIR && move == MOVE_MIRROR_X)
        node.name = mirror_door_name(pool, node.name);
    if (moved == param2)
        return node;
    return block_text_set(pool, node, "param2", arena_format(pool, "%d", moved));
}

block_text move_block(arena *pool, block_text block, param2_kind kind, block_move move) {
    block_text moved = {block.name, ARENA_ARRAY(pool, block_state, block.state_count),
                        block.state_count};
    for (size_t i = 0; i < block.state_count; i++)
        moved.states[i] = (block_state){move_words(pool, block.states[i].key, move),
                                        move_value(pool, &block, block.states[i], move)};
    block_text_sort(&moved);

    /* Any mod can add stairs under this prefix, so no library could describe them all. */
    if (strstr(block.name, "stairs:stair_"))
        kind = PARAM2_FACEDIR;
    return kind == PARAM2_NONE ? moved : move_node(pool, moved, kind, move);
}
