#!/bin/sh
# A nightly run for cron that fetches Slurm's accounting first. If something is new or wrong, it sends
# the digest by mail and to a chat's webhook. Change the paths and addresses, which are made up.
set -eu
accounting=/projects/perf/accounting
# A file that only you can read, with the webhook's URL.
webhook=$HOME/.proflake-webhook

code=0
listing=$accounting/sacct-$(date +%F).txt
# The windows overlap, so the night can go on without its listing if Slurm does not answer.
if TZ=UTC sacct --allusers --duplicates --parsable2 --noconvert --starttime now-3days \
  --format Cluster,JobID,JobIDRaw,User,Account,Partition,State,Start,End,ElapsedRaw,Timelimit,NNodes,AllocCPUS,AllocTRES,NodeList,TotalCPU,MaxRSS,ConsumedEnergyRaw,WorkDir,JobName \
  >"$listing"; then
  # The file is whole, so it need not wait to settle.
  touch -d '-1 hour' "$listing"
else
  rm -f "$listing"
  code=1
fi

digest=$(/opt/proflake/bin/proflake nightly --quiet --output markdown --settle 10m --lake /projects/perf/lake /scratch/nightly "$accounting" 2>&1) || code=$?
if [ -n "$digest" ]; then
  # The news is told only once, so the chat gets it even if the mail fails.
  printf '%s\n' "$digest" | mail -s "Performance, $(date +%F)" performance@example.org || code=1
  # Slack, Mattermost and Rocket.Chat all take {"text": ...}. The URL is a secret, and every user of
  # the host could read it among curl's arguments.
  printf '%s\n' "$digest" | jq --raw-input --slurp '{text: .}' |
    curl --fail --silent --show-error --max-time 60 --output /dev/null \
      --header 'Content-Type: application/json' --data @- --config /dev/fd/3 3<<END || code=1
url = $(cat "$webhook")
END
fi
exit "$code"
