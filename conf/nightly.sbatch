#!/bin/bash
#SBATCH --job-name=proflake-nightly
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --mem=16G
#SBATCH --time=01:00:00
#SBATCH --dependency=singleton
#SBATCH --output=proflake-nightly-%j.out

# The nightly run as a Slurm job. Change the paths, then submit it with sbatch. To have it run every
# morning, put these two lines in `scrontab -e`:
#   #SCRON --time=00:05:00
#   30 5 * * * sbatch /opt/proflake/conf/nightly.sbatch

export PROFLAKE_HEAP=12g
export PROFLAKE_JAVA_OPTS="-Dspark.master=local[$SLURM_CPUS_PER_TASK] -Dspark.local.dir=${TMPDIR:-/tmp}"

# 3 is "done, but a dump was refused", which Slurm would record as a failed job.
/opt/proflake/bin/proflake nightly --settle 10m --lake /projects/perf/lake /scratch/nightly ||
  { code=$?; [ "$code" = 3 ] || exit "$code"; }
