package modeltest

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

const validate = `
const fs = require("fs"), path = require("path"), validator = require("gltf-validator");
(async () => {
	for (const name of process.argv.slice(1)) {
		const {issues} = await validator.validateBytes(fs.readFileSync(name), {
			externalResourceFunction: uri => fs.promises.readFile(path.join(path.dirname(name), decodeURIComponent(uri))),
		});
		for (const m of issues.messages.filter(m => m.severity < 2).slice(0, 5)) {
			console.log(path.basename(name), m.code, m.pointer, m.message);
		}
	}
	console.log("done");
})()`

// Validate checks that the Khronos validator finds no error or warning in some glTF files.
// Node.js finds it through NODE_PATH.
func Validate(t *testing.T, names ...string) {
	t.Helper()
	node := testenv.Tool(t, "node")
	report, err := exec.CommandContext(t.Context(), node, append([]string{"-e", validate, "--"}, names...)...).CombinedOutput()
	if strings.Contains(string(report), "Cannot find module 'gltf-validator'") {
		testenv.Missing(t, "gltf-validator is not installed: run npm install --prefix .ci, and put .ci/node_modules in NODE_PATH")
	}
	if err != nil || string(report) != "done\n" {
		t.Errorf("%v\n%s", err, report)
	}
}
