"""Runs proflake's commands in one PySpark session, as a notebook's cells would.

Takes a JSON file with a list of argument lists. Leaves command N's output in N.out, N.err and
N.code in the working folder, and prints what kind of session it was.
"""
import json
import sys
from pathlib import Path

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
jvm = spark.sparkContext._jvm
settings = spark.sql("set").collect()

for number, words in enumerate(json.loads(Path(sys.argv[1]).read_text())):
    arguments = spark.sparkContext._gateway.new_array(jvm.String, len(words))
    for index, word in enumerate(words):
        arguments[index] = word
    out, err = (jvm.java.io.FileOutputStream(f"{number}.{name}") for name in ("out", "err"))
    Path(f"{number}.code").write_text(str(jvm.io.proflake.cli.Main.run(arguments, out, err)))
    out.close()
    err.close()

print(json.dumps({
    "version": spark.version,
    "ansi": spark.conf.get("spark.sql.ansi.enabled"),
    "changed_settings": [row.key for row in set(settings) ^ set(spark.sql("set").collect())],
}))
