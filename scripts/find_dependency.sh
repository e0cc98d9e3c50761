#!/bin/sh
# find_dependency.sh stb|check FOLDER
# Makes a library usable by $CC with -isystem FOLDER/include, and prints the flags that link it. If
# the system lacks it, Debian's packages are unpacked under FOLDER. That needs no root, and writes
# nowhere else.
set -eu

library=$1
folder=$2
mkdir -p "$folder/include" "$folder/lib"
whole_path=$(cd "$folder" && pwd)

give_up() {
    cat >&2 <<END
$library is not installed, and $1.
Install it, then build again:
  Debian, Ubuntu   apt-get install libstb-dev check
  Fedora           dnf install stb-devel check-devel
  Arch             pacman -S stb check
  Elsewhere        Check, and stb's headers in a folder named stb: make CPPFLAGS=-I/its/parent
END
    exit 1
}

# builds SOURCE FLAG...
builds() {
    source=$1
    shift
    # shellcheck disable=SC2086 # CC may have flags in it.
    printf '%s\n' "$source" | ${CC:-cc} -isystem "$folder/include" -x c - "$@" \
        -o "$folder/$library.probe" >>"$folder/$library.log" 2>&1
}

find_stb() {
    builds '#include <stb/stb_ds.h>
#include <stb/stb_easy_font.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>' -E
}

find_check() {
    for flags in "-L$folder/lib -lcheck_pic -lsubunit -lrt" \
        "$(pkg-config --libs check 2>/dev/null || :)" -lcheck; do
        # shellcheck disable=SC2086
        if builds '#include <check.h>
int main(void) { return !srunner_create(0); }' $flags -lm -pthread; then
            echo "$flags"
            return 0
        fi
    done
    return 1
}

# apt-get with lists of its own, for a system whose lists are empty or stale.
private_apt() {
    apt-get -q -o "Dir::State::Lists=$whole_path/apt/lists" -o "Dir::Cache=$whole_path/apt/cache" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

download_with_private_lists() {
    mkdir -p "$whole_path/apt/lists/partial" "$whole_path/apt/cache"
    # The system's hooks would act on the system's caches.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success \
        >"$whole_path/apt/no_hooks.conf"
    # One source that fails need not be the one that has the packages.
    private_apt -c "$whole_path/apt/no_hooks.conf" -o Acquire::Languages=none update || :
    private_apt download "$@"
}

unpack() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg >/dev/null; then
        give_up 'there is no apt-get to fetch it with'
    fi
    echo "fetch $* into $folder" >&2
    rm -rf "$folder/packages"
    mkdir "$folder/packages"
    (
        cd "$folder/packages"
        apt-get -q -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= download "$@" ||
            download_with_private_lists "$@"
    ) >>"$folder/$library.log" 2>&1 || give_up "the download failed (see $folder/$library.log)"
    for package in "$folder"/packages/*.deb; do
        dpkg -x "$package" "$folder/packages"
    done
    cp -R "$folder/packages/usr/include/." "$folder/include"
    # Only static libraries, so that the tests run with no library path.
    find "$folder/packages" -name '*.a' -exec cp {} "$folder/lib" \;
    rm -rf "$folder/packages"
}

: >"$folder/$library.log"
if ! builds 'int main(void) { return 0; }'; then
    cat "$folder/$library.log" >&2
    echo "${CC:-cc} cannot build a C program. On Debian: apt-get install gcc libc6-dev" >&2
    exit 1
fi
"find_$library" && exit

if [ "$library" = check ]; then
    unpack check libsubunit-dev
elif [ -f /usr/include/stb/stb_ds.h ]; then
    # A cross compiler does not look there, but these headers suit any target.
    cp -R /usr/include/stb "$folder/include"
else
    unpack libstb-dev
fi
"find_$library" || give_up "Debian's package does not work here (see $folder/$library.log)"
