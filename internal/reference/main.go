// Reference writes the pages that come from the declarations of subjects and view options:
// docs/reference.md and the scene file's JSON schema. "go generate" runs it at the module's root.
package main

import (
	"log"
	"os"
)

// files are what it writes, by their paths from the module's root.
var files = map[string]func() ([]byte, error){
	"docs/reference.md":      page,
	"docs/scene.schema.json": schema,
}

func main() {
	for name, generate := range files {
		data, err := generate()
		if err == nil {
			err = os.WriteFile(name, data, 0o666)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
