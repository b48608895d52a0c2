package main

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi/subject"
)

func printJSON(cmd *cobra.Command, value any) error {
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetIndent("", "  ")
	return out.Encode(value)
}

// newTable lines up columns that are parted by tabs. Flush it.
func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func printFacts(cmd *cobra.Command, facts subject.Facts) error {
	table := newTable(cmd.OutOrStdout())
	writeFacts(table, "", facts)
	return table.Flush()
}

// writeFacts gives each fact a line, and each row of a list of lists.
func writeFacts(w io.Writer, indent string, facts subject.Facts) {
	for _, fact := range facts {
		value := reflect.ValueOf(fact.Value)
		if inner, ok := fact.Value.(subject.Facts); ok {
			fmt.Fprintf(w, "%s%s\t\n", indent, fact.Key)
			writeFacts(w, indent+"  ", inner)
		} else if isList(value) && value.Len() > 0 && isList(value.Index(0)) {
			fmt.Fprintf(w, "%s%s\t\n", indent, fact.Key)
			for i := range value.Len() {
				fmt.Fprintf(w, "%s  %d\t%s\n", indent, i, formatValue(value.Index(i)))
			}
		} else {
			fmt.Fprintf(w, "%s%s\t%s\n", indent, fact.Key, formatValue(value))
		}
	}
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func formatValue(v reflect.Value) string {
	switch {
	case !v.IsValid():
		return ""
	case v.CanFloat():
		return strconv.FormatFloat(v.Float()+0, 'g', 7, 64)
	case isList(v):
		parts := make([]string, v.Len())
		for i := range parts {
			parts[i] = formatValue(v.Index(i))
		}
		return strings.Join(parts, " ")
	}
	return strings.ReplaceAll(printable(fmt.Sprint(v.Interface())), "\n", " ")
}
