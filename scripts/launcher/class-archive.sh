# Part of the proflake launcher, whose variables it uses: keeps an archive of Spark's classes, ready
# parsed and verified, which a JVM maps in place of reading the jars. No command needs it.

# Sets archive, and has a JVM of its own try that file. It refuses one that is damaged, or that was
# made by another JVM or from other jars, and if it crashes no harm is done.
start_checking_archive() {
  # An archive serves either heaps with compressed pointers (up to 32 GB) or larger ones.
  memory_options=$heap
  for option in ${PROFLAKE_JAVA_OPTS:-}; do
    case $option in
      -Xmx* | -XX:Max*RAM* | -XX:?UseCompressed* | -XX:+UseZGC) memory_options="$memory_options $option" ;;
    esac
  done
  # shellcheck disable=SC2086
  case $("$java" $memory_options -XX:+PrintCommandLineFlags -Xint -version 2>&1) in
    *+UseCompressedOops*) pointers='-Xmx2g' ;;
    *) pointers='-Xmx2g -XX:-UseCompressedOops' ;;
  esac

  name=$(printf '%s\n' "$java" "$version" "$pointers" "$spark" | cksum)
  archive=$cache/spark-${name%% *}.jsa
  try_archive "$archive" &
  check=$!
}

# Empties archive if the file cannot be used, and then has it made for later commands.
finish_checking_archive() {
  if ! wait "$check" 2>/dev/null; then
    [ "$size" = none ] || make_archive_in_background
    archive=
  fi
}

# The archive holds code, so one that another user could have written is not used.
try_archive() {
  # shellcheck disable=SC2086
  [ -O "$1" ] && "$java" $pointers -Xint -Xshare:on -XX:SharedArchiveFile="$1" \
    -XX:+VerifySharedSpaces -XX:+SuppressFatalErrorMessage -XX:-CreateCoredumpOnCrash \
    -XX:-UsePerfData -cp "$spark" -version
} </dev/null >/dev/null 2>&1

# The folder of an attempt is also its lock. It stays after a failure, such as a full disk, so
# that there is at most one attempt a day.
make_archive_in_background() (
  exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
  umask 077
  [ -d "$home/examples" ] && mkdir -p "$cache" && cache=$(CDPATH='' cd -- "$cache" && pwd) || exit
  archive=$cache/${archive##*/}
  attempt=${archive%.jsa}.attempt
  find "$cache" -maxdepth 1 -name 'spark-*.attempt' -mmin +1440 -exec rm -rf {} +
  mkdir "$attempt" && cd "$attempt" || exit
  (
    trap '' HUP
    # systemd and Slurm end what a job leaves running. The next command may then try again.
    trap 'rm -rf "$attempt"; exit' TERM
    wait_for_command
    if make_archive; then
      rm -rf "$attempt"
      remove_old_archives
    else
      find "$attempt" -mindepth 1 -delete
    fi
  ) &
)

# The command has the launcher's process id. Waits half a minute at most, as it may be a session.
wait_for_command() {
  waited=0
  while [ "$waited" -lt 30 ] && kill -0 $$; do
    sleep 1
    waited=$((waited + 1))
  done
}

# Lists the classes that a nightly run on the examples loads, and archives those that are Spark's.
# The user's settings are left out: they might name a cluster, a log file or a profiler.
make_archive() {
  mkdir conf || return
  # shellcheck disable=SC2086
  nice -n 19 "$java" $pointers $quick_compiler -Dproflake.work=small @"$home/conf/jvm.options" \
    -XX:DumpLoadedClassList=classes -Djava.io.tmpdir="$attempt" -Dproflake.conf=conf \
    -Dspark.master='local[1]' -cp "$spark:$jar" io.proflake.cli.Main nightly "$home/examples"
  # 3 says only that a dump was refused.
  case $? in 0 | 3) ;; *) return 1 ;; esac
  nice -n 19 "$java" $pointers -Xshare:dump -XX:SharedClassListFile=classes \
    -XX:SharedArchiveFile=new.jsa -cp "$spark" &&
    try_archive new.jsa && mv -f new.jsa "$archive"
}

# Each takes about 180 MB. A home folder may be shared by machines with different JVMs.
remove_old_archives() {
  cd "$cache" || return
  set +f
  # shellcheck disable=SC2012
  ls -t spark-*.jsa | tail -n +4 | xargs rm -f
}
