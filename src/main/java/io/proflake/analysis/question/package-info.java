/**
 * The questions that users ask: about one job ({@code JobAnalyses}), the lake ({@code
 * LakeAnalyses}), a scaling study, a sweep or a comparison. A new question needs a query in the
 * resources; a method here, in {@code Analyses}, {@code Answers}, {@code Proflake} and the Python
 * module; and a command that {@code Commands} and {@code CommandWords.QUESTIONS} list. May use
 * {@code analysis.derived}, {@code analysis.digest}, {@code experiment}, {@code lake}, {@code sql},
 * {@code stats}, {@code model} and {@code error}.
 */
package io.proflake.analysis.question;
