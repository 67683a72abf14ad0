#!/bin/sh
# Makes a Git repository of project/ in a new folder. Author and time are fixed, so the commit is always the one that
# the ledger and the review beside this script name.
set -eu
mkdir "${1:?usage: make-repository.sh NEW_FOLDER}"
cp -R "$(dirname "$0")/project/." "$1"
cd "$1"
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=example GIT_AUTHOR_EMAIL=example@example.org GIT_AUTHOR_DATE=2026-03-02T09:00:00Z
export GIT_COMMITTER_NAME=example GIT_COMMITTER_EMAIL=example@example.org GIT_COMMITTER_DATE=2026-03-02T09:00:00Z
git init --quiet --initial-branch=main
git -c core.fileMode=false add --all
git commit --quiet --message 'Add the slug tool'
