# Android's part of the Makefile.
MAVEN = cd android/agent && MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -B -q $(MAVEN_FLAGS)

.PHONY: adb phone aar agent matrix-android

unit: adb
e2e: phone
bench: phone agent
test-matrix: matrix-android
dist: aar

adb:
	@sh e2e/need-adb.sh

# The double of adbd.
phone: adb
	go build -o $(CACHE)/phone ./android/adb/adbtest/phone

# The agent library, as a Maven repository in dist/maven.
aar:
	$(MAVEN) process-sources -Drelease=$(VERSION) -Drepository=$(CURDIR)/dist/maven

# Lints and tests the agent, and builds its AAR and the sample app.
agent:
	$(MAVEN) -Pcheck test

matrix-android: agent phone build browser e2e/node_modules/.installed
	cd e2e && npx playwright test --config matrix/android/playwright.config.ts $(ONLY)
