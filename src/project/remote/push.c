// Works out what to send and what to remove, from the files here, the stamps of those there, and a
// manifest of the last push. A stamp from there has only a size, a time in seconds, and an owner in
// place of its inode.
#include "project/remote/transfer.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/strings.h"
#include "project/mirror/kinds.h"
#include "project/mirror/manifest.h"
#include "project/root.h"
#include "project/scratch.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    OWNER_USER = 1, // it was there before us
    OWNER_HEDDLE,
};

typedef struct {
    Remote *remote;
    const Config *config;
    Transfer *transfer;
    Failure *failure;
    Arena arena;
    const char *manifest;
    Manifest last, now; // `built` holds the withdrawn sources
    Tree there;         // by remote path
} Push;

static const char stamps_begin[] = "heddle-stamps";

static int levels_up(const char *path) {
    return string_starts(path, "../") ? 1 + levels_up(path + 3) : 0;
}

// What lies outside the project goes inside its remote folder, where it can harm nothing.
static const char *outside_folder(Push *push, int levels) {
    return arena_format(&push->arena, PRIVATE_FOLDER "/" TREE_OUTSIDE_FOLDER "/%d", levels);
}

static const char *remote_path(Push *push, const char *path) {
    int levels = levels_up(path);
    return levels ? arena_format(&push->arena, "%s/%s", outside_folder(push, levels),
                                 path + 3 * levels)
                  : path;
}

static void add_path(Text *list, const char *path) {
    text_add_bytes(list, path, strlen(path) + 1);
}

static bool run_there(Push *push, const char *commands, const Text *input, Text *output) {
    const char *folder = arguments_quote_word(push->remote->folder, &push->arena);
    Arguments command = {0};
    remote_add_script(push->remote, SSH_USE,
                      arena_format(&push->arena, "mkdir -p -- %s && CDPATH= cd -- %s && %s", folder,
                                   folder, commands),
                      &command);
    bool fine =
        remote_call(push->remote, "use the folder on", &command, input, output, push->failure);
    LIST_FREE(&command);
    return fine;
}

static bool fetch_stamps(Push *push, const Text *paths) {
    Text output = {0};
    bool fine = run_there(push,
                          "printf '%s\\0' heddle-stamps && { xargs -0 -r stat --printf '%s %Y "
                          "%n\\0' -- 2>/dev/null; :; }",
                          paths, &output);
    const char *end = text_string(&output) + output.length;
    const char *at = memmem(text_string(&output), output.length, stamps_begin, sizeof stamps_begin);
    tree_free(&push->there);
    for (at = at ? at + sizeof stamps_begin : end; at < end; at += strlen(at) + 1) {
        char *rest;
        Stamp stamp = {.size = strtoll(at, &rest, 10), .inode = OWNER_USER};
        stamp.modified = strtoll(rest, &rest, 10);
        if (*rest == ' ')
            LIST_ADD(&push->there.entries,
                     (Entry){arena_format(&push->arena, "%s", rest + 1), .stamp = stamp});
    }
    tree_sort(&push->there);
    text_free(&output);
    return fine;
}

static bool survey(Push *push) {
    Text paths = {0};
    LIST_EACH (entry, &push->now.tree.entries)
        add_path(&paths, remote_path(push, entry->path));
    LIST_EACH (entry, &push->last.tree.entries)
        if (!tree_find(&push->now.tree, entry->path))
            add_path(&paths, remote_path(push, entry->path));
    LIST_EACH (entry, &push->last.built.entries)
        add_path(&paths, remote_path(push, entry->path));
    bool fine = fetch_stamps(push, &paths);
    text_free(&paths);
    return fine;
}

static const Entry *find_there(Push *push, const Entry *entry) {
    return tree_find(&push->there, remote_path(push, entry->path));
}

// With no hash, it was being sent when a push was cut short, and may have arrived.
static bool has_arrived(const Entry *last, const Entry *there) {
    return !last->hash && there->stamp.size == last->stamp.size &&
           there->stamp.modified == last->stamp.modified / 1000000000;
}

static bool is_as_we_left_it(Push *push, const Entry *last) {
    const Entry *there = last && last->copy.inode ? find_there(push, last) : NULL;
    return there &&
           (last->kind == ENTRY_FOLDER || has_arrived(last, there) ||
            (there->stamp.size == last->copy.size && there->stamp.modified == last->copy.modified));
}

static bool has_source_beside(const Tree *tree, const char *object, Arena *arena) {
    static const char *const extensions[] = {".c", ".cilk", ".cc",  ".cpp", ".cxx",
                                             ".f", ".F",    ".f90", ".F90"};
    int stem = (int)(path_extension(object) - basename(object));
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (tree_find_by_ending(
                tree, arena_format(arena, "%.*s%s", stem, basename(object), extensions[i])))
            return true;
    return false;
}

// What was built here would only mislead a build there. A library may have come without its source.
static bool is_local_product(Push *push, const Entry *entry) {
    if (entry->kind != ENTRY_PRODUCT || file_is_library(entry->path) ||
        patterns_match(&push->config->inputs, entry->path))
        return false;
    return !file_is_compiled(entry->path) ||
           has_source_beside(&push->now.tree, entry->path, &push->arena);
}

typedef enum {
    PLAN_LEAVE,
    PLAN_SEND,
    PLAN_SEND_CAREFULLY, // over a file of the user's
} Plan;

// A file that changed only there, such as a result, is left. But the program must be this one.
static Plan plan_entry(Push *push, const Entry *entry) {
    const Entry *last = tree_find(&push->last.tree, entry->path);
    bool has_changed = !last || !last->copy.inode || last->hash != entry->hash ||
                       (entry->mode & S_IXUSR && last->stamp.changed != entry->stamp.changed);
    if (is_local_product(push, entry))
        return PLAN_LEAVE;
    if (!find_there(push, entry))
        return PLAN_SEND;
    if (entry->kind == ENTRY_FOLDER)
        return PLAN_LEAVE;
    if (is_as_we_left_it(push, last))
        return has_changed ? PLAN_SEND : PLAN_LEAVE;
    bool is_program =
        file_is_code(entry->path) || file_is_recipe(entry->path) || file_is_settings(entry->path);
    return has_changed || is_program ? PLAN_SEND_CAREFULLY : PLAN_LEAVE;
}

static bool send_list(Push *push, const Text *list, int levels, Plan plan) {
    Arena *arena = &push->arena;
    const char *from = push->config->root, *inner = levels ? outside_folder(push, levels) : ".";
    for (int i = 0; i < levels; i++)
        from = arena_adopt(arena, path_parent(from));
    if (levels && !run_there(push, arena_format(arena, "mkdir -p %s", inner), NULL, NULL))
        return false;
    Arguments options = {0};
    ARGUMENTS_ADD(&options, "--copy-unsafe-links", "--keep-dirlinks", "--omit-dir-times");
    if (plan == PLAN_SEND)
        LIST_ADD(&options, "--ignore-times");
    bool fine = remote_rsync(
        push->remote, arena_format(arena, "%s/", from),
        arena_format(arena, "%s:%s/%s/", push->remote->host, push->remote->folder, inner), list,
        &options, plan == PLAN_SEND || levels ? NULL : PRIVATE_FOLDER "/replaced", push->transfer,
        push->failure);
    LIST_FREE(&options);
    return fine;
}

// Adds what it sends to `sent`.
static bool send_files(Push *push, const Plan *plans, int levels, Plan plan, Text *sent) {
    Text list = {0};
    for (size_t i = 0; i < push->now.tree.entries.count; i++) {
        const char *path = push->now.tree.entries.items[i].path;
        if (plans[i] == plan && levels_up(path) == levels) {
            text_print(&list, "%s", strchr("#;", path[3 * levels]) ? "./" : "");
            add_path(&list, path + 3 * levels);
            add_path(sent, remote_path(push, path));
        }
    }
    bool fine = !list.length || send_list(push, &list, levels, plan);
    text_free(&list);
    return fine;
}

static bool is_ours_to_remove(Push *push, const Entry *last) {
    return last->copy.inode == OWNER_HEDDLE && is_as_we_left_it(push, last) &&
           !patterns_match(&push->config->outputs, last->path);
}

// A source that is gone here may have to stay there, and must then be kept out of the build.
static void note_withdrawn(Push *push) {
    Tree *withdrawn = &push->now.built;
    Text names = {0};
    const Tree *known[] = {&push->last.tree, &push->last.built};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        LIST_EACH (last, &known[i]->entries) {
            if (!file_is_code(last->path) || tree_find(&push->now.tree, last->path) ||
                !find_there(push, last) || is_ours_to_remove(push, last))
                continue;
            LIST_ADD(&withdrawn->entries, (Entry){last->path, ENTRY_FILE, .mentions = ""});
            text_print(&names, "//%s", last->path);
        }
    }
    push->remote->withdrawn = arena_format(&push->remote->arena, "%s//", text_string(&names));
    text_free(&names);
}

// A folder goes only if it is empty.
static bool remove_what_is_gone(Push *push) {
    Text files = {0}, folders = {0};
    note_withdrawn(push);
    for (size_t i = push->last.tree.entries.count; i-- > 0;) {
        const Entry *last = &push->last.tree.entries.items[i];
        if (tree_find(&push->now.tree, last->path) || !is_ours_to_remove(push, last))
            continue;
        add_path(last->kind == ENTRY_FOLDER ? &folders : &files, remote_path(push, last->path));
        push->transfer->removed += last->kind != ENTRY_FOLDER;
    }
    bool fine = (!files.length || run_there(push, "xargs -0 rm -f --", &files, NULL)) &&
                (!folders.length ||
                 run_there(push, "{ xargs -0 rmdir -- 2>/dev/null; :; }", &folders, NULL));
    text_free(&files);
    text_free(&folders);
    return fine;
}

static int owner_after(Plan plan) {
    return plan == PLAN_SEND ? OWNER_HEDDLE : OWNER_USER;
}

static void note_copies(Push *push, const Plan *plans) {
    for (size_t i = 0; i < push->now.tree.entries.count; i++) {
        Entry *entry = &push->now.tree.entries.items[i];
        const Entry *last = tree_find(&push->last.tree, entry->path),
                    *there = find_there(push, entry);
        if (plans[i] == PLAN_LEAVE) {
            entry->copy = last ? last->copy : (Stamp){0};
        } else if (there) {
            entry->copy = there->stamp;
            entry->copy.inode = owner_after(plans[i]);
            // What was sent may be newer than what was scanned.
            char *origin = tree_origin(&push->now.tree, entry->path);
            struct stat status;
            if (entry->kind == ENTRY_FILE &&
                (stat(origin, &status) != 0 || !stamps_equal(stamp_from(&status), entry->stamp)))
                entry->hash = entry->stamp.inode = 0;
            free(origin);
        }
    }
}

// A save or a lost connection may cut a push short. The next must know what may have been sent, or
// it would take that for the user's, and neither remove it nor send the old text back.
static bool record_intent(Push *push, const Plan *plans) {
    Manifest intent = {.tree.time = push->now.tree.time};
    bool sends = false;
    for (size_t i = 0; i < push->now.tree.entries.count; i++) {
        Entry entry = push->now.tree.entries.items[i];
        const Entry *last = tree_find(&push->last.tree, entry.path),
                    *there = find_there(push, &entry);
        entry.copy = last ? last->copy : (Stamp){0};
        if (plans[i] != PLAN_LEAVE) {
            entry.copy = there && plans[i] == PLAN_SEND ? there->stamp : (Stamp){0};
            entry.copy.inode = owner_after(plans[i]);
            entry.hash = entry.stamp.inode = 0;
            sends = true;
        }
        LIST_ADD(&intent.tree.entries, entry);
    }
    LIST_EACH (entry, &push->now.built.entries)
        LIST_ADD(&intent.built.entries, *entry);
    bool fine = !sends || manifest_save(&intent, push->manifest, push->failure);
    manifest_free(&intent);
    return fine;
}

static bool send_changes(Push *push) {
    const Tree *tree = &push->now.tree;
    Plan *plans = arena_take(&push->arena, (tree->entries.count + 1) * sizeof *plans);
    int highest = 0;
    for (size_t i = 0; i < tree->entries.count; i++) {
        int levels = levels_up(tree->entries.items[i].path);
        plans[i] = plan_entry(push, &tree->entries.items[i]);
        highest = levels > highest ? levels : highest;
    }
    Text sent = {0};
    bool fine = record_intent(push, plans);
    for (int levels = 0; levels <= highest; levels++)
        fine = fine && send_files(push, plans, levels, PLAN_SEND, &sent) &&
               send_files(push, plans, levels, PLAN_SEND_CAREFULLY, &sent);
    fine = fine && (!sent.length || fetch_stamps(push, &sent));
    note_copies(push, plans);
    text_free(&sent);
    return fine;
}

bool remote_push(Remote *remote, const Config *config, Transfer *transfer, Failure *failure) {
    if (remote->is_here)
        return true;
    Push push = {remote, config, transfer, failure, .arena = {0}};
    const char *folder = arena_adopt(&push.arena, root_private_folder(config->root, failure));
    if (!folder)
        return false;
    const char *path = push.manifest =
        arena_format(&push.arena, "%s/pushed-%016" PRIx64, folder,
                     hash_string(hash_string(HASH_START, remote->host), remote->folder));
    int lock = open(arena_format(&push.arena, "%s.lock", path), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    flock(lock, LOCK_EX);
    manifest_load(&push.last, path);
    bool fine =
        tree_scan(&push.now.tree, &(TreeScan){config, .earlier = &push.last.tree}, failure) &&
        survey(&push) && remove_what_is_gone(&push) && send_changes(&push) &&
        manifest_save(&push.now, path, failure);
    close(lock);
    manifest_free(&push.last);
    manifest_free(&push.now);
    tree_free(&push.there);
    arena_free(&push.arena);
    return fine;
}
