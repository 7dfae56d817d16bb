<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.layoutdelta.agent">
  <uses-sdk android:minSdkVersion="21" />
  <application>
    <provider
      android:name="dev.layoutdelta.agent.AgentProvider"
      android:authorities="${applicationId}.layout-delta"
      android:exported="false" />
  </application>
</manifest>
