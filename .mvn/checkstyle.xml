<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's business; these rules are about meaning. -->
<module name="Checker">
  <module name="FileLength"><property name="max" value="500"/></module>
  <module name="RegexpMultiline">
    <property name="format" value="assertThatThrownBy\((?:(?!;\n\s*\n|essage)[\s\S]){0,600}?\.isInstanceOf\(\w+\.class\);"/>
    <property name="message" value="A test of an exception must check its message."/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="OneStatementPerLine"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="ModifierOrder"/>
    <module name="OuterTypeFilename"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="MethodLength"><property name="max" value="90"/></module>
    <module name="IllegalCatch"><property name="illegalClassNames" value="Throwable"/></module>
  </module>
</module>
