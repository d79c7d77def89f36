#include "water/atlas.h"

#include "os/threads/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef enum PageState { PAGE_SOLVING, PAGE_SOLVED, PAGE_FAILED } PageState;

typedef struct AtlasPage {
    Province province; /* first, so that a province leads back to its page */
    uint64_t identity;
    double base_level; /* which a survey may move */
    ProvinceName name;
    PageState state;
    const Atlas *solver; /* whose thread solves it */
    int32_t borrowers;
    struct AtlasPage *older;
} AtlasPage;

/* The pages, which several atlases may share. */
typedef struct Binder {
    atomic_size_t owners;
    Mutex lock;
    Condition solved;
    AtlasPage *newest;
    rw_cache_info info;
} Binder;

struct Atlas {
    Solver solver;
    Binder *binder;
};

Atlas *atlas_create(Solver solver, size_t budget) {
    Atlas *atlas = malloc(sizeof *atlas);
    Binder *binder = atlas ? malloc(sizeof *binder) : NULL;
    if (!binder) {
        free(atlas);
        return NULL;
    }
    *binder = (Binder){.owners = 1, .info.budget = budget};
    mutex_init(&binder->lock);
    condition_init(&binder->solved);
    *atlas = (Atlas){solver, binder};
    return atlas;
}

static size_t page_bytes(const AtlasPage *page) {
    return page->state == PAGE_SOLVED ? sizeof *page + province_bytes(&page->province) : 0;
}

static void drop_page(Binder *binder, AtlasPage **place) {
    AtlasPage *page = *place;
    *place = page->older;
    binder->info.bytes -= page_bytes(page);
    province_free(&page->province);
    free(page);
}

static void release_binder(Binder *binder) {
    if (--binder->owners > 0) return;
    while (binder->newest) drop_page(binder, &binder->newest);
    mutex_destroy(&binder->lock);
    condition_destroy(&binder->solved);
    free(binder);
}

void atlas_destroy(Atlas *atlas) {
    if (atlas) release_binder(atlas->binder);
    free(atlas);
}

void atlas_share(Atlas *atlas, const Atlas *other) {
    Binder *binder = other->binder;
    binder->owners++;
    release_binder(atlas->binder);
    atlas->binder = binder;
}

/* The pointer to the page, or the NULL that ends the list. */
static AtlasPage **find_page(const Settings *settings, ProvinceName name) {
    AtlasPage **place = &settings->water.atlas->binder->newest;
    for (; *place; place = &(*place)->older) {
        const AtlasPage *page = *place;
        if (page->identity == settings->water.identity &&
            page->base_level == settings->erosion.base_level && page->name.column == name.column &&
            page->name.row == name.row && page->state != PAGE_FAILED) {
            break;
        }
    }
    return place;
}

static void trim(Binder *binder) {
    size_t bytes = 0;
    for (AtlasPage **place = &binder->newest; *place;) {
        const AtlasPage *page = *place;
        bytes += page_bytes(page);
        bool spare =
            page->state == PAGE_FAILED || (bytes > binder->info.budget && page != binder->newest);
        if (spare && page->borrowers == 0) {
            drop_page(binder, place);
        } else {
            place = &(*place)->older;
        }
    }
}

void atlas_set_budget(Atlas *atlas, size_t budget) {
    mutex_lock(&atlas->binder->lock);
    atlas->binder->info.budget = budget;
    trim(atlas->binder);
    mutex_unlock(&atlas->binder->lock);
}

rw_cache_info atlas_describe(const Atlas *atlas) {
    mutex_lock(&atlas->binder->lock);
    rw_cache_info info = atlas->binder->info;
    mutex_unlock(&atlas->binder->lock);
    return info;
}

/* Called with the lock held, which it lets go of meanwhile. */
static void solve_page(const Settings *settings, ProvinceName name, AtlasPage *page) {
    const Atlas *atlas = page->solver = settings->water.atlas;
    Binder *binder = atlas->binder;
    mutex_unlock(&binder->lock);
    bool solved = solve_province(settings, &atlas->solver, name, &page->province);
    mutex_lock(&binder->lock);
    page->state = solved ? PAGE_SOLVED : PAGE_FAILED;
    binder->info.bytes += page_bytes(page);
    binder->info.cells += (uint64_t)box_cells(page->province.box);
    condition_wake_all(&binder->solved);
}

/* Likewise. The waiting thread may be the one that learns to stop, and then returns false. */
static bool wait_a_little(const Atlas *atlas) {
    enum { WAIT_NANOSECONDS = 50000000 };
    Binder *binder = atlas->binder;
    if (condition_wait_for(&binder->solved, &binder->lock, WAIT_NANOSECONDS)) return true;
    mutex_unlock(&binder->lock);
    bool wanted = atlas->solver.go_on(atlas->solver.user);
    mutex_lock(&binder->lock);
    return wanted;
}

/* With the lock held. It is borrowed, in whatever state; NULL when memory runs out. */
static AtlasPage *open_page(const Settings *settings, ProvinceName name) {
    Binder *binder = settings->water.atlas->binder;
    AtlasPage **place = find_page(settings, name);
    bool known = *place;
    AtlasPage *page = known ? *place : calloc(1, sizeof *page);
    if (!page) return NULL;
    *place = page->older;
    page->older = binder->newest;
    binder->newest = page;
    page->identity = settings->water.identity;
    page->base_level = settings->erosion.base_level;
    page->name = name;
    page->borrowers++;
    *(known ? &binder->info.hits : &binder->info.misses) += 1;
    if (!known) solve_page(settings, name, page);
    while (page->state == PAGE_SOLVING && wait_a_little(settings->water.atlas)) continue;
    return page;
}

/* A solve that another context gave up is no reason for this one to fail. */
const Province *atlas_borrow(const Settings *settings, ProvinceName name) {
    const Atlas *atlas = settings->water.atlas;
    mutex_lock(&atlas->binder->lock);
    AtlasPage *page = open_page(settings, name);
    while (page && page->state == PAGE_FAILED && page->solver != atlas) {
        page->borrowers--;
        page = open_page(settings, name);
    }
    bool solved = page && page->state == PAGE_SOLVED;
    mutex_unlock(&atlas->binder->lock);
    if (page && !solved) atlas_return(settings->water.atlas, &page->province);
    return solved ? &page->province : NULL;
}

void atlas_return(Atlas *atlas, const Province *province) {
    mutex_lock(&atlas->binder->lock);
    ((AtlasPage *)province)->borrowers--;
    trim(atlas->binder);
    mutex_unlock(&atlas->binder->lock);
}

bool atlas_is_busy(const Settings *settings, ProvinceName name) {
    Binder *binder = settings->water.atlas->binder;
    mutex_lock(&binder->lock);
    const AtlasPage *page = *find_page(settings, name);
    bool busy = page && page->state == PAGE_SOLVING;
    mutex_unlock(&binder->lock);
    return busy;
}
