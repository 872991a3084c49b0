"""Reads the dumps in a folder from PySpark, then asks for a lake in a session that lacks Delta."""
import json
import sys
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()

timers = spark.read.format("proflake").load(sys.argv[1])
for row in timers.select("job", "rank", "thread", "timer", "excl").orderBy("job", "rank", "thread", "timer").collect():
    print(json.dumps(row.asDict()))

try:
    spark._jvm.io.proflake.Proflake.open(spark._jsparkSession, "lake")
except Py4JJavaError as failure:
    Path("advice.txt").write_text(failure.java_exception.getMessage())
