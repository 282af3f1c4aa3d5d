<!-- Maven resolves an extension's dependencies by itself, with no plug-in to download first. The extension is a jar with no parent. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>fetch</artifactId><version>0</version><packaging>pom</packaging>
  <build><plugins><plugin>
    <groupId>javax.inject</groupId><artifactId>javax.inject</artifactId><version>1</version><extensions>true</extensions>
    <dependencies><dependency>
      <groupId>${g}</groupId><artifactId>${a}</artifactId><version>${v}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency></dependencies>
  </plugin></plugins></build>
</project>
