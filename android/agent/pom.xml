<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds and tests the agent with no Android SDK. The POM that apps get is src/aar/agent.pom. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.layoutdelta</groupId>
  <artifactId>agent-build</artifactId>
  <version>0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <kotlin.version>2.2.21</kotlin.version>
    <!-- The last Compose Multiplatform that needs nothing from Google's repository. -->
    <compose.version>1.5.12</compose.version>
    <android.version>14-robolectric-10818077</android.version>
    <!-- A daemon would outlive the build. -->
    <kotlin.compiler.daemon>false</kotlin.compiler.daemon>
    <skiko.platform>linux-x64</skiko.platform>
    <compose.plugin>${settings.localRepository}/org/jetbrains/kotlin/kotlin-compose-compiler-plugin-embeddable/${kotlin.version}/kotlin-compose-compiler-plugin-embeddable-${kotlin.version}.jar</compose.plugin>
    <release>0.1.0</release>
    <repository>${project.build.directory}/maven</repository>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>${kotlin.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.compose.ui</groupId>
      <artifactId>ui-desktop</artifactId>
      <version>${compose.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.compose.runtime</groupId>
      <artifactId>runtime-desktop</artifactId>
      <version>${compose.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>${android.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src/main/kotlin</sourceDirectory>
    <testSourceDirectory>src/test/kotlin</testSourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>${kotlin.version}</version>
        <configuration>
          <jvmTarget>1.8</jvmTarget>
        </configuration>
        <executions>
          <execution>
            <id>agent</id>
            <phase>process-sources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <!-- The app's own standard library may be this old. -->
              <apiVersion>1.8</apiVersion>
              <args>
                <arg>-Werror</arg>
                <arg>-Xsuppress-version-warnings</arg>
              </args>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>aar</id>
            <phase>process-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="name" value="${repository}/dev/layoutdelta/agent/${release}/agent-${release}" />
                <!-- Without the module file, an app's older Kotlin compiler has no metadata to refuse. -->
                <zip destfile="target/aar/classes.jar" basedir="target/classes" excludes="META-INF/**" />
                <touch file="target/aar/R.txt" />
                <copy file="src/aar/agent.pom" tofile="${name}.pom" overwrite="true">
                  <filterset>
                    <filter token="VERSION" value="${release}" />
                  </filterset>
                </copy>
                <zip destfile="${name}.aar">
                  <fileset dir="target/aar" />
                  <fileset dir="src/aar" excludes="*.pom" />
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The linter and the tests. -->
    <profile>
      <id>check</id>
      <dependencies>
        <dependency>
          <groupId>org.jetbrains.compose.material</groupId>
          <artifactId>material-desktop</artifactId>
          <version>${compose.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.jetbrains.compose.foundation</groupId>
          <artifactId>foundation-desktop</artifactId>
          <version>${compose.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.jetbrains.skiko</groupId>
          <artifactId>skiko-awt-runtime-${skiko.platform}</artifactId>
          <version>0.7.85.4</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.robolectric</groupId>
          <artifactId>robolectric</artifactId>
          <version>4.13</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>junit</groupId>
          <artifactId>junit</artifactId>
          <version>4.13.2</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.gantsign.maven</groupId>
            <artifactId>ktlint-maven-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.jetbrains.kotlin</groupId>
            <artifactId>kotlin-maven-plugin</artifactId>
            <dependencies>
              <dependency>
                <groupId>org.jetbrains.kotlin</groupId>
                <artifactId>kotlin-compose-compiler-plugin-embeddable</artifactId>
                <version>${kotlin.version}</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <id>tests</id>
                <phase>process-test-sources</phase>
                <goals>
                  <goal>test-compile</goal>
                </goals>
                <configuration>
                  <jvmTarget>17</jvmTarget>
                  <args>
                    <arg>-Xplugin=${compose.plugin}</arg>
                    <arg>-P</arg>
                    <arg>plugin:androidx.compose.compiler.plugins.kotlin:sourceInformation=true</arg>
                  </args>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>classpath</id>
                <phase>process-test-sources</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <!-- Robolectric needs two AARs, which Maven cannot put on a class path. -->
                    <unzip src="${androidx.test:monitor:aar}" dest="target/monitor" />
                    <unzip src="${androidx.test.espresso:espresso-idling-resource:aar}" dest="target/idling" />
                    <!-- The end-to-end tests start the sample app with this. -->
                    <echo file="target/classpath" message="${toString:maven.test.classpath}" />
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <version>3.5.2</version>
            <configuration>
              <argLine>-XX:TieredStopAtLevel=1 --add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/jdk.internal.access=ALL-UNNAMED</argLine>
              <additionalClasspathElements>
                <element>target/monitor/classes.jar</element>
                <element>target/idling/classes.jar</element>
              </additionalClasspathElements>
              <systemPropertyVariables>
                <java.awt.headless>true</java.awt.headless>
                <robolectric.offline>true</robolectric.offline>
                <robolectric.usePreinstrumentedJars>false</robolectric.usePreinstrumentedJars>
                <robolectric.pixelCopyRenderMode>hardware</robolectric.pixelCopyRenderMode>
                <robolectric.dependency.dir>${settings.localRepository}/org/robolectric/android-all/${android.version}</robolectric.dependency.dir>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- For the two AARs that Robolectric needs, where the usual repository lacks them. -->
    <profile>
      <id>google</id>
      <repositories>
        <repository>
          <id>google</id>
          <url>https://maven.google.com</url>
        </repository>
      </repositories>
    </profile>
  </profiles>
</project>
