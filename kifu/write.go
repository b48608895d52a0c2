package kifu

import (
	"bufio"
	"fmt"
	"io"
	"slices"
)

// Write saves games as SGF in UTF-8, with every property, known or not.
func Write(w io.Writer, games ...*Game) error {
	out := sgfWriter{Writer: bufio.NewWriter(w)}
	for _, g := range games {
		root := Node{slices.Clone(g.Root.Properties), g.Root.Children}
		root.Set("CA", "UTF-8")
		if err := out.tree(&root); err != nil {
			return err
		}
	}
	return out.Flush()
}

// sgfWriter leaves errors of writing to Flush.
type sgfWriter struct {
	*bufio.Writer
	column int
}

func (w *sgfWriter) put(pieces ...string) {
	for _, piece := range pieces {
		_, _ = w.WriteString(piece)
		w.column += len(piece)
	}
}

// breakAfter starts a new line if this one is longer than the given number of bytes.
func (w *sgfWriter) breakAfter(length int) {
	if w.column > length {
		w.put("\n")
		w.column = 0
	}
}

func (w *sgfWriter) tree(root *Node) error {
	pending := []*Node{root} // variations to write, the next one last; nil closes a bracket
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; n == nil {
			w.put(")")
			continue
		}
		w.breakAfter(0)
		w.put("(")
		for ; ; n = n.Children[0] {
			if err := w.node(n); err != nil {
				return err
			}
			if len(n.Children) != 1 {
				break
			}
		}
		pending = append(pending, nil)
		for _, child := range slices.Backward(n.Children) {
			pending = append(pending, child)
		}
	}
	w.breakAfter(0)
	return nil
}

func (w *sgfWriter) node(n *Node) error {
	const lineLength = 70
	w.breakAfter(lineLength)
	w.put(";")
	for _, p := range n.Properties {
		if p.Name == "" || nameLength(p.Name) != len(p.Name) {
			return fmt.Errorf("%q cannot be the name of an SGF property", p.Name)
		}
		for i, value := range p.Values {
			if valueLength(value) != len(value) {
				return fmt.Errorf(`%s has a value with a bare "]" or "\"; Node.Set escapes them`, p.Name)
			}
			if !isMove(p.Name) {
				w.breakAfter(lineLength)
			}
			if i == 0 {
				w.put(p.Name)
			}
			w.put("[", value, "]")
		}
	}
	return nil
}
