# shellcheck shell=bash
# Runs a command for as long as standard input stays open. The kernel closes it however the
# supervisor ends, so the command never outlives it.
#
# Arguments: the signal that stops the command, then the command. Prints the command's process id,
# and exits with its status. Each line of input lists processes to thaw.
signal=$1
shift

# In groups of their own, both are out of reach of Ctrl-C, and the supervisor stops things in order.
set -m
"$@" </dev/null >&2 &
child=$!
trap '' HUP INT PIPE QUIT TERM
{
  while read -r -a frozen; do kill -s CONT "${frozen[@]}"; done
  kill -s "$signal" -- "-$child"
  kill -s CONT -- "-$child"
  # A trap runs once the current sleep is reaped, so none is left as a zombie.
  trap exit USR1
  for ((tenths = 0; tenths < 80; tenths++)); do sleep 0.1; done
  kill -s KILL -- "-$child"
} <&0 >/dev/null 2>&1 &
watcher=$!
set +m

echo "$child"
exec 2>/dev/null
wait "$child"
status=$?
kill -s USR1 -- "-$watcher"
wait "$watcher"
exit "$status"
