/* GNU's intrinsics on files and directories. */
#include "runtime/io/gnu/arguments.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int gf_chmod(const char *name, const char *mode, size_t name_length,
             size_t mode_length) __asm__("_gfortran_chmod_func");

/* A name that is cut to fit is still too long for the system. */
typedef struct {
    char text[PATH_MAX + 1];
} Path;

static Path path_of(SituVariable name)
{
    Path path;
    size_t length = (size_t)situ_len_trim(name.address, name.size);
    length = length < PATH_MAX ? length : PATH_MAX;
    memcpy(path.text, name.address, length);
    path.text[length] = '\0';
    return path;
}

int32_t situ_gnu_access(SituVariable name, SituVariable mode)
{
    int wanted = F_OK;
    for (int64_t i = 0; i < mode.size; i++) {
        int letter = tolower(((const unsigned char *)mode.address)[i]);
        if (letter != ' ' && letter != 'r' && letter != 'w' && letter != 'x')
            return -1;
        wanted |= (letter == 'r' ? R_OK : 0) | (letter == 'w' ? W_OK : 0) | (letter == 'x' ? X_OK : 0);
    }
    return access(path_of(name).text, wanted) == 0 ? 0 : errno;
}

int32_t situ_gnu_chdir(SituVariable name, SituVariable status)
{
    return give_outcome(status, chdir(path_of(name).text));
}

int32_t situ_gnu_chmod(SituVariable name, SituVariable mode, SituVariable status)
{
    size_t mode_length = (size_t)situ_len_trim(mode.address, mode.size);
    return give_status(status, gf_chmod(name.address, mode.address, (size_t)name.size, mode_length));
}

int32_t situ_gnu_getcwd(SituVariable name, SituVariable status)
{
    Path path;
    size_t room = name.size < PATH_MAX ? (size_t)name.size : PATH_MAX;
    const char *found = getcwd(path.text, room + 1);
    give_text(name, found);
    return give_outcome(status, !found);
}

int32_t situ_gnu_link(SituVariable old_name, SituVariable new_name, SituVariable status)
{
    return give_outcome(status, link(path_of(old_name).text, path_of(new_name).text));
}

int32_t situ_gnu_symlnk(SituVariable old_name, SituVariable new_name, SituVariable status)
{
    return give_outcome(status, symlink(path_of(old_name).text, path_of(new_name).text));
}

int32_t situ_gnu_rename(SituVariable old_name, SituVariable new_name, SituVariable status)
{
    return give_outcome(status, rename(path_of(old_name).text, path_of(new_name).text));
}

int32_t situ_gnu_unlink(SituVariable name, SituVariable status)
{
    return give_outcome(status, unlink(path_of(name).text));
}

static int give_facts(int outcome, const struct stat *file, SituVariable values, SituExtent extent)
{
    if (outcome != 0)
        return outcome;
    const int64_t facts[] = {file->st_dev,   file->st_ino,     file->st_mode,  file->st_nlink, file->st_uid,
                             file->st_gid,   file->st_rdev,    file->st_size,  file->st_atime, file->st_mtime,
                             file->st_ctime, file->st_blksize, file->st_blocks};
    give_integers(values, extent, facts, sizeof facts / sizeof *facts);
    return 0;
}

int32_t situ_gnu_stat(SituVariable name, SituVariable values, SituExtent extent, SituVariable status)
{
    struct stat file;
    return give_outcome(status, give_facts(stat(path_of(name).text, &file), &file, values, extent));
}

int32_t situ_gnu_lstat(SituVariable name, SituVariable values, SituExtent extent, SituVariable status)
{
    struct stat file;
    return give_outcome(status, give_facts(lstat(path_of(name).text, &file), &file, values, extent));
}

int32_t situ_gnu_fstat(SituVariable unit, SituVariable values, SituExtent extent, SituVariable status)
{
    struct stat file;
    return give_outcome(status, give_facts(fstat(situ_gnu_fnum(unit), &file), &file, values, extent));
}

int32_t situ_gnu_umask(SituVariable mask, SituVariable old)
{
    return give_status(old, (int32_t)umask((mode_t)load_int(mask)));
}
