// Runs notebooks' Scala and SQL cells in spark-shell, as notebook_host.py does the Python ones.
object Host {
  import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
  import org.apache.spark.sql.{DataFrame, SparkSession}
  import scala.collection.JavaConverters._

  private val json = new ObjectMapper
  private val out = new java.io.PrintWriter(new java.io.FileWriter(sys.env("SHOWN"), true), true)
  private val made = scala.collection.mutable.Map[String, String]()
  private var notebook: JsonNode = null
  private var title = ""

  def show(frame: DataFrame): Unit = {
    val shown = Map("notebook" -> notebook.get("name"), "title" -> title, "columns" -> frame.columns, "rows" -> frame.toJSON.collect())
    out.println(json.writeValueAsString(shown.asJava))
  }

  object z {
    def textbox(name: String, default: String): AnyRef = notebook.get("typed").path(name).asText(default)
    def select(name: String, options: Seq[(Any, String)]): Any = textbox(name, options.head._1.toString)
    def show(frame: AnyRef): Unit = Host.show(frame.asInstanceOf[DataFrame])
  }

  object dbutils {
    object widgets {
      def text(name: String, default: String, label: String): Unit = made(name) = z.textbox(name, default).toString
      def get(name: String): String = made(name)
    }
  }

  def run(spark: SparkSession, interpret: String => Boolean): Unit =
    for (next <- json.readTree(new java.io.File(sys.env("PLAN"))).asScala) {
      notebook = next
      made.clear()
      spark.sql("show views").collect().foreach(view => spark.catalog.dropTempView(view.getString(1)))
      for (cell <- notebook.get("cells").asScala) {
        title = cell.get("title").asText
        if (cell.get("language").asText == "sql") show(spark.sql(cell.get("code").asText))
        else require(interpret(cell.get("code").asText), notebook.get("name").asText + ": " + title)
      }
    }
}

import Host.{dbutils, z}

// The shell would go on after a failure, and exit with 0.
try {
  Host.run(spark, code => $intp.interpret(code) == scala.tools.nsc.interpreter.Results.Success)
  sys.exit(0)
} catch {
  case failure: Throwable => failure.printStackTrace(); sys.exit(1)
}
