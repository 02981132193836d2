#include "viewer/archive.h"

#include "games/base/vector.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    double value;
} ODD_NUMBERS[] = {{"inf", INFINITY}, {"-inf", -INFINITY}, {"-0", -0.0}, {"nan", NAN}};

static bool is_same_double(double first, double second)
{
    return isnan(first) ? isnan(second) : first == second && signbit(first) == signbit(second);
}

void archive_double(archive *store, const char *key, double *value)
{
    const char *name = NULL;
    if (store->reads && (store->number(store, key, value) || !store->text(store, key, &name))) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(ODD_NUMBERS); i++) {
        if (store->reads ? strcmp(name, ODD_NUMBERS[i].name) == 0 : is_same_double(*value, ODD_NUMBERS[i].value)) {
            *value = ODD_NUMBERS[i].value;
            name = ODD_NUMBERS[i].name;
        }
    }
    if (!store->reads) {
        (void)(name ? store->text(store, key, &name) : store->number(store, key, value));
    }
}

/* Integers of every width, as two's complement. */
static uint64_t load_bits(const void *item, size_t size, bool is_signed)
{
    uint64_t bits = size == 1   ? *(const uint8_t *)item
                    : size == 2 ? *(const uint16_t *)item
                    : size == 4 ? *(const uint32_t *)item
                                : *(const uint64_t *)item;
    uint64_t sign = is_signed ? UINT64_C(1) << (8 * size - 1) : 0;
    return (bits ^ sign) - sign;
}

static void store_bits(void *item, size_t size, uint64_t bits)
{
    uint8_t one = (uint8_t)bits;
    uint16_t two = (uint16_t)bits;
    uint32_t four = (uint32_t)bits;
    memcpy(item, size == 1 ? (void *)&one : size == 2 ? (void *)&two : size == 4 ? (void *)&four : &bits, size);
}

/* One that a double cannot hold goes as its two halves. */
static void archive_integer(archive *store, const char *key, const saved_field *field, void *item)
{
    const double half = 0x1p32;
    uint64_t bits = load_bits(item, field->item_size, field->type == FIELD_SIGNED);
    double value = (double)(int64_t)bits;
    if ((store->reads || fabs(value) < 0x1p53) && store->number(store, key, &value)) {
        bits = fabs(value) < 0x1p53 ? (uint64_t)(int64_t)value : bits;
    } else if (store->open(store, key, true)) {
        double halves[] = {(double)(bits >> 32), (double)(uint32_t)bits};
        store->number(store, NULL, &halves[0]);
        store->number(store, NULL, &halves[1]);
        store->close(store);
        bits = (uint64_t)fmin(fmax(halves[0], 0), half - 1) << 32 | (uint64_t)fmin(fmax(halves[1], 0), half - 1);
    }
    store_bits(item, field->item_size, field->type == FIELD_BOOL ? bits != 0 : bits);
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the tables are nested */
static void archive_item(archive *store, const char *key, const saved_field *field, char *item, const char *usual)
{
    const char *text = item;
    if (field->type == FIELD_DOUBLE) {
        archive_double(store, key, (double *)(void *)item);
    } else if (field->members) {
        archive_struct(store, key, field->members, item, usual);
    } else if (field->type != FIELD_TEXT) {
        archive_integer(store, key, field, item);
    } else if (store->text(store, key, &text) && store->reads) {
        snprintf(item, field->size, "%s", text);
    }
}

/* Field by field, since the padding of structs may differ. */
static bool is_same_field(const saved_field *field, const char *first, const char *second)
{
    if (!field->members) {
        return field->type == FIELD_TEXT ? strcmp(first, second) == 0 : memcmp(first, second, field->size) == 0;
    }
    for (size_t at = 0; at < field->size; at += field->item_size) {
        for (const saved_field *member = field->members; member->name; member++) {
            if (!is_same_field(member, first + at + member->offset, second + at + member->offset)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_unused(const saved_field *field, const char *member)
{
    size_t zeros = 0;
    while (field->type == FIELD_OPTION && zeros < field->size && member[zeros] == 0) {
        zeros++;
    }
    return zeros == field->size;
}

void archive_fields(archive *store, const saved_field *fields, void *data, const void *usual)
{
    for (const saved_field *field = fields; field->name; field++) {
        char *member = (char *)data + field->offset;
        const char *plain = usual && !store->reads ? (const char *)usual + field->offset : NULL;
        if ((plain && is_same_field(field, member, plain)) || (!store->reads && is_unused(field, member))) {
            continue;
        }
        if (field->size == field->item_size) {
            archive_item(store, field->name, field, member, plain);
        } else if (store->open(store, field->name, true)) {
            for (size_t at = 0; at < field->size; at += field->item_size) {
                archive_item(store, NULL, field, member + at, plain ? plain + at : NULL);
            }
            store->close(store);
        }
    }
}

void archive_struct(archive *store, const char *key, const saved_field *fields, void *data, const void *usual)
{
    if (store->open(store, key, false)) {
        archive_fields(store, fields, data, usual);
        store->close(store);
    }
}
/* NOLINTEND(misc-no-recursion) */
