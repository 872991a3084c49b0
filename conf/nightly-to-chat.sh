#!/bin/sh
# A nightly run for cron that fetches Slurm's accounting first. If something is new or wrong, it sends
# the digest by mail and to a chat's webhook. Change the paths and addresses, which are made up.
set -eu
accounting=/projects/perf/accounting
# A file that only you can read, with the webhook's URL.
webhook=$HOME/.proflake-webhook

# The windows overlap, so a missed night loses nothing.
TZ=UTC sacct --allusers --duplicates --parsable2 --noconvert --starttime now-3days \
  --format Cluster,JobID,JobIDRaw,User,Account,Partition,State,Start,End,ElapsedRaw,Timelimit,NNodes,AllocCPUS,AllocTRES,NodeList,TotalCPU,MaxRSS,ConsumedEnergyRaw,WorkDir,JobName \
  >"$accounting/sacct-$(date +%F).txt"
# The file is whole, so it need not wait to settle.
touch -d '-1 hour' "$accounting/sacct-$(date +%F).txt"

code=0
digest=$(/opt/proflake/bin/proflake nightly --quiet --output markdown --settle 10m --lake /projects/perf/lake /scratch/nightly "$accounting" 2>&1) || code=$?
if [ -n "$digest" ]; then
  # The news is told only once, so the chat gets it even if the mail fails.
  printf '%s\n' "$digest" | mail -s "Performance, $(date +%F)" performance@example.org || code=1
  # Slack, Mattermost and Rocket.Chat all take {"text": ...}.
  printf '%s\n' "$digest" | jq --raw-input --slurp '{text: .}' |
    curl --fail --silent --show-error --header 'Content-Type: application/json' --data @- "$(cat "$webhook")"
fi
exit "$code"
