package adb

import (
	"slices"
	"testing"
)

func TestOnlyWhatAdbReadsLeavesTheEnvironment(t *testing.T) {
	found := Find([]string{"ANDROID_KEYSTORE_PASSWORD=secret", "ADB_PASSWORD=secret", "ADB_VENDOR_KEYS=/keys"})
	if !slices.Equal(found.Env, []string{"ADB_VENDOR_KEYS=/keys"}) {
		t.Fatalf("got %q", found.Env)
	}
}
