package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows a bar for long work, if out is a terminal.
type progress struct {
	out io.Writer
	bar *progressbar.ProgressBar
}

func (p *progress) show(done, total int) {
	if p.bar == nil {
		if file, ok := p.out.(*os.File); !ok || total < 2 || !term.IsTerminal(int(file.Fd())) {
			return
		}
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.out), progressbar.OptionShowCount(), progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done) // a terminal that has gone does not stop the work
}

// clear makes way for a message.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
