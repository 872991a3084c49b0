"""Runs notebooks' Python and SQL cells, standing in for Zeppelin's and Databricks' helpers.

PLAN is a JSON list of notebooks. Each frame that a cell shows becomes a line of SHOWN.
"""
import json
import os
from types import SimpleNamespace

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def run(notebook, out):
    typed = notebook["typed"]
    widgets = {}

    def show(frame):
        rows = list(frame._jdf.toJSON().collectAsList())
        shown = {"notebook": notebook["name"], "title": cell["title"], "columns": frame.columns, "rows": rows}
        print(json.dumps(shown), file=out, flush=True)

    def text(name, default, label):
        widgets[name] = typed.get(name, default)

    def dropdown(name, default, choices, label):
        text(name, default, label)
        assert default in choices and widgets[name] in choices

    scope = {"spark": spark}
    if notebook["name"].startswith("zeppelin"):
        scope["z"] = SimpleNamespace(textbox=typed.get, show=show)
    else:
        helpers = SimpleNamespace(text=text, dropdown=dropdown, get=widgets.__getitem__)
        scope.update(dbutils=SimpleNamespace(widgets=helpers), display=show)

    for view in spark.sql("show views").collect():
        spark.catalog.dropTempView(view.viewName)
    for cell in notebook["cells"]:
        if cell["language"] == "sql":
            show(spark.sql(cell["code"]))
        else:
            exec(compile(cell["code"], notebook["name"] + ": " + cell["title"], "exec"), scope)


with open(os.environ["PLAN"]) as plan, open(os.environ["SHOWN"], "a") as out:
    for notebook in json.load(plan):
        run(notebook, out)
