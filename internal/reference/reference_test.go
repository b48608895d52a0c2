package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

func TestPublishedFilesAreCurrent(t *testing.T) {
	for name, generate := range files {
		want, err := generate()
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join("../..", name)); !bytes.Equal(got, want) {
			t.Errorf(`%s is out of date: run "go generate ." at the module's root`, name)
		}
	}
}

// validator returns a function that checks YAML against the published schema.
func validator(t *testing.T) func(text string) error {
	compiled, err := jsonschema.NewCompiler().Compile("../../docs/scene.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return compiled.Validate(withTextKeys(document))
	}
}

// withTextKeys turns the times of keyframes into text, as editors do.
func withTextKeys(value any) any {
	switch value := value.(type) {
	case map[any]any:
		converted := object{}
		for key, item := range value {
			converted[fmt.Sprint(key)] = item
		}
		return converted
	case object:
		for key := range value {
			value[key] = withTextKeys(value[key])
		}
	case list:
		for i := range value {
			value[i] = withTextKeys(value[i])
		}
	}
	return value
}

func TestTheSchemaFindsMistakes(t *testing.T) {
	validate := validator(t)
	good, err := os.ReadFile("../../subject/scenefile/testdata/version1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if err := validate(string(good)); err != nil {
		t.Fatal(err)
	}
	for right, wrong := range map[string]string{
		"version: 1": "version: 2", "view:": "veiw:", "light:": "ligth:", "[20, 60]": "[20]", "3: 90": "end: 90",
		"- sphere": "- spere", "radius: 50cm": "radius: -5", "color: red": "blend: 1", "scale: 2": "scale: 0",
	} {
		if validate(strings.Replace(string(good), right, wrong, 1)) == nil {
			t.Errorf("%q is accepted", wrong)
		}
	}
}

func TestTheSchemaTakesEveryDefaultAsItIsExported(t *testing.T) {
	defaults := func(params []subject.Param) subject.Args {
		args := subject.Args{}
		for _, p := range params {
			if p.Default != "" {
				args[p.Name] = p.Default
			}
		}
		return args
	}
	validate := validator(t)
	for _, d := range yunzi.Subjects() {
		r := yunzi.Recipe{Subject: d.Name, Params: defaults(d.AllParams()), View: defaults(view.Params())}
		if d.NeedsFile {
			r.Subject = "file" + d.Extensions[0]
		}
		var text strings.Builder
		if err := r.WriteSceneFile(&text); err != nil {
			t.Fatal(err)
		}
		if err := validate(text.String()); err != nil {
			t.Errorf("%s: %v", d.Name, err)
		}
	}
}
