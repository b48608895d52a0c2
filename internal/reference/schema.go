package main

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/scenefile"
	"github.com/yunzi3d/yunzi/view"
)

type (
	object = map[string]any
	list   = []any
)

// schema describes scene files as they are best written. The reader also takes any letter case.
func schema() ([]byte, error) {
	var names, rules list
	claimed := map[string]bool{} // an extension that two definitions share takes the first's parameters
	for _, d := range yunzi.Subjects() {
		var own list
		if !d.NeedsFile {
			own = append(own, object{"const": d.Name, "description": d.Summary})
		}
		extensions := slices.DeleteFunc(slices.Clone(d.Extensions), func(e string) bool { return claimed[e] })
		for _, e := range extensions {
			claimed[e] = true
		}
		if len(extensions) > 0 {
			own = append(own, object{"type": "string", "pattern": endsIn(extensions), "description": d.Summary})
		}
		names = append(names, own...)
		rules = append(rules, object{
			"if":   object{"properties": object{"subject": object{"anyOf": own}}},
			"then": object{"properties": object{"params": section(d.AllParams())}},
		})
	}
	entry := section(scenefile.Placement)
	entry["required"], entry["allOf"] = list{"subject"}, rules
	entry["properties"].(object)["subject"] = ref("subject")
	entry["properties"].(object)["params"] = object{"description": "the subject's parameters"}

	text, err := json.MarshalIndent(object{
		"$schema": "http://json-schema.org/draft-07/schema#",
		"title":   "yunzi scene file",
		"type":    "object", "required": list{"version", "subjects"}, "additionalProperties": false,
		"properties": object{
			"$schema": object{"type": "string"},
			"version": object{"const": scenefile.Version},
			"view":    section(view.Params()),
			"subjects": object{"type": "array", "minItems": 1,
				"items": object{"if": object{"type": "string"}, "then": ref("subject"), "else": entry}},
		},
		"definitions": object{
			"subject":   object{"anyOf": names},
			"typed":     object{"description": "as on the command line: 22mm, or 0@0,90@3", "type": "string", "pattern": "^[-+.0-9]"},
			"keyframes": object{"description": "seconds, and the value at each", "type": "object", "propertyNames": object{"pattern": "^[.0-9]+s?$"}},
		},
	}, "", " ")
	return append(text, '\n'), err
}

func ref(name string) object { return object{"$ref": "#/definitions/" + name} }

func endsIn(extensions []string) string {
	var either []string
	for _, extension := range extensions {
		either = append(either, regexp.QuoteMeta(extension), regexp.QuoteMeta(strings.ToUpper(extension)))
	}
	return "(" + strings.Join(either, "|") + ")$"
}

func section(params []subject.Param) object {
	properties, inner := object{}, object{}
	for _, p := range params {
		value := object{"description": p.Help + " (" + p.Allowed() + ")", "anyOf": forms(&p)}
		if p.Default != "" {
			value["default"] = p.Default
		}
		properties[p.Name], properties[strings.ReplaceAll(p.Name, "colour", "color")] = value, value
		if p.Kind == subject.Inner {
			inner["^"+p.Name+`\.`] = true
		}
	}
	s := object{"type": "object", "properties": properties, "additionalProperties": false}
	if len(inner) > 0 {
		s["patternProperties"] = inner
	}
	return s
}

// forms returns the ways in which a parameter's value can be written.
func forms(p *subject.Param) (ways list) {
	var choices list
	for _, choice := range p.Choices {
		choices = append(choices, choice)
		if number, err := strconv.Atoi(choice); err == nil {
			choices = append(choices, number)
		}
	}
	if choices != nil {
		ways = list{object{"enum": choices}}
	}
	switch {
	case p.Kind == subject.Choice:
		return ways
	case p.Kind == subject.Bool:
		return append(ways, object{"enum": list{true, false, "on", "off", "yes", "no"}})
	case p.Kind == subject.Text:
		return append(ways, object{"type": list{"string", "number", "array"}})
	case !p.Kind.Numeric():
		return append(ways, object{"type": "string"})
	case p.Count > 1:
		each := object{"anyOf": list{number(p), ref("typed")}}
		ways = append(ways, object{"type": "array", "minItems": p.Count, "maxItems": p.Count, "items": each})
	default:
		ways = append(ways, number(p))
	}
	return append(ways, ref("typed"), ref("keyframes"))
}

func number(p *subject.Param) object {
	s := object{"type": "number"}
	if p.Kind == subject.Integer {
		s["type"] = "integer"
	}
	least, greatest := p.Bounds()
	if p.AboveMin {
		s["exclusiveMinimum"] = least
	} else if !math.IsInf(least, 0) {
		s["minimum"] = least
	}
	if !math.IsInf(greatest, 0) {
		s["maximum"] = greatest
	}
	return s
}
