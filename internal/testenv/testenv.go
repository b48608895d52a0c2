// Package testenv finds the outside tools and public data that some tests need.
// Without them a test skips, except where CI is set, when it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing skips the test for the given reason, or fails it in CI.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Data returns the path of a file or folder under YUNZI_TESTDATA. The name has forward slashes.
func Data(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("YUNZI_TESTDATA")
	if root == "" {
		Missing(t, "YUNZI_TESTDATA is not set")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, err.Error())
	}
	return path
}

// Tool returns the path of a program.
func Tool(t testing.TB, name string) string {
	t.Helper()
	for _, place := range []string{name, "/usr/games/" + name} { // Debian keeps gnugo off root's PATH
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	Missing(t, name+" is not installed")
	return ""
}
