package modeltest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

const validate = `
const fs = require("fs"), path = require("path"), [home, ...names] = process.argv.slice(1);
(async () => {
	for (const name of names) {
		const {issues} = await require(home).validateBytes(fs.readFileSync(name), {
			externalResourceFunction: uri => fs.promises.readFile(path.join(path.dirname(name), decodeURIComponent(uri))),
		});
		for (const m of issues.messages.filter(m => m.severity < 2).slice(0, 5)) {
			console.log(path.basename(name), m.code, m.pointer, m.message);
		}
	}
	console.log("done");
})()`

// Validate checks that the Khronos validator finds no error or warning in some glTF files.
func Validate(t *testing.T, names ...string) {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	home := filepath.Join(filepath.Dir(here), "../../../.ci/node_modules/gltf-validator")
	if _, err := os.Stat(home); err != nil {
		testenv.Missing(t, "gltf-validator is not installed: run npm --prefix .ci install")
	}
	report, err := exec.CommandContext(t.Context(), testenv.Tool(t, "node"), append([]string{"-e", validate, home}, names...)...).CombinedOutput()
	if err != nil || string(report) != "done\n" {
		t.Errorf("%v\n%s", err, report)
	}
}
