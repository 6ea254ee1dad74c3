// Reads the keys that name another machine.
#include "base/path.h"
#include "base/strings.h"
#include "project/config/parts.h"

#include <string.h>

// Its name alone would put hw1/src and hw2/src in one folder.
static const char *usual_remote_folder(const char *root, Arena *arena) {
    const char *home = getenv("HOME") ? arena_adopt(arena, realpath(getenv("HOME"), NULL)) : NULL;
    bool is_at_home = home && path_is_within(root, home);
    return arena_format(arena, "heddle/%s",
                        is_at_home ? arena_adopt(arena, path_relative(home, root)) : root);
}

// Heddle would later remove files there, so it must be a folder of the project's own.
static bool read_remote_folder(YamlFile *file, const yaml_node_t *node, const char *root,
                               RemoteConfig *remote) {
    Setting *folder = &remote->folder;
    if (!config_read_setting(file, node, "dir", folder))
        return false;
    if (!folder->text)
        *folder = (Setting){usual_remote_folder(root, file->arena), remote->host.place};
    const char *path = folder->text + (string_starts(folder->text, "~/") ? 2 : 0);
    folder->text = arena_adopt(file->arena, path_normalize(path));
    const char *last = basename(folder->text);
    if (*last && strcmp(last, ".") != 0 && strcmp(last, "..") != 0 &&
        strcmp(folder->text, "~") != 0)
        return true;
    return yaml_file_refuse(file, yaml_file_value(file, node, "dir"),
                            "'dir' must be a folder for this project alone, such as work/sim");
}

bool config_read_remote_keys(YamlFile *file, const yaml_node_t *node, const char *root,
                             RemoteConfig *remote) {
    if (!config_read_setting(file, node, "host", &remote->host) ||
        !config_read_setting(file, node, "ssh", &remote->ssh) ||
        !config_read_setting(file, node, "heddle", &remote->heddle))
        return false;
    if (!remote->host.text)
        return true;
    if (*remote->host.text != '-' && !strpbrk(remote->host.text, " \t\r\n/:"))
        return read_remote_folder(file, node, root, remote);
    failure_hint(file->failure, "give a port or other options as in 'ssh: ssh -p 2222', and the "
                                "folder as 'dir'");
    return yaml_file_refuse(file, yaml_file_value(file, node, "host"),
                            "'host' is a name for ssh, such as bigbox or me@bigbox");
}

bool config_read_remote(YamlFile *file, const yaml_node_t *node, Config *config) {
    if (yaml_node_is_empty(node))
        return true;
    if (node->type != YAML_MAPPING_NODE)
        return yaml_file_refuse(file, node, "write it as 'remote: { host: NAME, dir: work/sim }'");
    return yaml_file_check_keys(file, node, "'remote'", REMOTE_KEYS) &&
           config_read_remote_keys(file, node, config->root, &config->remote) &&
           (config->remote.host.text || yaml_file_refuse(file, node, "'remote' needs a 'host'"));
}
