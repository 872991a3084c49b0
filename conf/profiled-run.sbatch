#!/bin/bash
#SBATCH --job-name=plume-nightly
#SBATCH --ntasks=64
#SBATCH --time=00:30:00

# How a job script records its commit and compiler. The program and the paths are made up.
source=/projects/plume
run=/scratch/nightly/plume/$(date +%F)
mkdir -p "$run" && cd "$run" || exit 1

cat >proflake.properties <<END
commit = $(git -C "$source" rev-parse --short HEAD)
compiler = $(mpicxx --version | head -n 1)
END

srun "$source/build/plume" "$source/inputs/nightly" >run.log
