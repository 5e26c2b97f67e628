#!/bin/sh
# Stands first on the path as cc, g++ and so on, so that a Makefile's commands get $ADDED_FLAGS too.
PATH=${PATH#*:}
compiler=${0##*/}
if ! command -v "$compiler" > /dev/null; then
    case $compiler in
        *++) compiler=c++ ;;
        *) compiler=cc ;;
    esac
fi

libraries=-lm
for word; do
    shift
    case $word in
        # These would hide threads or warnings, fail on a warning, or clash with a sanitizer.
        -static | -w | -Werror* | -fsanitize=*) continue ;;
        -c | -S | -E | -M | -MM) libraries= ;;
    esac
    set -- "$@" "$word"
done
# On macOS a program links without -pthread and -lm, and may define a variable in a header.
# shellcheck disable=SC2086
exec "$compiler" -fcommon -pthread "$@" ${ADDED_FLAGS-} $libraries
