typedef struct {
    unsigned length;
    int *items;
} list;

void list_grow(list *all);

#define VERSION(major, minor) ((unsigned)(major) << 16 | (unsigned)(minor))
#define LIST_LAST(all) (((list *)(all))->items[((list *)(all))->length - 1])

static inline int list_count(const list *all, int wanted)
{
    int count = 0;
    for (unsigned i = 0; i < all->length; i++)
        count += all->items[i] == wanted;
    return count;
}

static inline int list_take(list *all, int how)
{
    switch (how) {
    case 0:
        list_grow(all);
        break;
    case 1:
    case 2:
        return all->items[--all->length];
    }
    return -1;
}
