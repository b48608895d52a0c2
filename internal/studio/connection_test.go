package studio

import (
	"bufio"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/internal/testenv"
)

// built is the real command, which the first test that needs it builds.
var built struct {
	once   sync.Once
	folder string
	output []byte
	err    error
}

func program(t testing.TB) string {
	t.Helper()
	tool := testenv.Tool(t, "go")
	built.once.Do(func() {
		built.folder = must(os.MkdirTemp("", "yunzi-test-"))
		built.output, built.err = exec.Command(tool, "build", "-buildvcs=false", "-o", built.folder, "../../cmd/yunzi").CombinedOutput()
	})
	if built.err != nil {
		t.Fatalf("%v\n%s", built.err, built.output)
	}
	return filepath.Join(built.folder, "yunzi")
}

func TestCommandPrintsItsAddressAndStopsCleanly(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds the command, and interrupts it")
	}
	temporary := t.TempDir()
	command := exec.CommandContext(t.Context(), program(t), "studio", "sphere", "frequency=3", "--yaw", "10", "--no-open")
	command.Env = append(os.Environ(), "TMPDIR="+temporary)
	lines := bufio.NewScanner(must(command.StdoutPipe()))
	must(0, command.Start())
	if !lines.Scan() || must(url.Parse(lines.Text())).Hostname() != "127.0.0.1" {
		t.Fatalf("it printed %q", lines.Text())
	}
	p := visit(t, lines.Text(), "")
	p.waitText("#command", "yunzi render sphere frequency=3 --size=")
	p.waitState("--yaw", "10")
	must(0, command.Process.Signal(os.Interrupt))
	if err := command.Wait(); err != nil || len(must(os.ReadDir(temporary))) > 0 {
		t.Errorf("it ended with %v, and left %v", err, must(os.ReadDir(temporary)))
	}
	p.waitText("#notices", "lost")
}

// fromAfar has a studio take its connections for another machine's.
func fromAfar(s *Server) { s.listener = distantListener{s.listener} }

type (
	distantListener struct{ net.Listener }
	distantConn     struct{ net.Conn }
)

func (l distantListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return distantConn{conn}, err
}

func (distantConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 1} }

func TestPageOnAnotherMachineSettlesOnTheExactPicture(t *testing.T) {
	s := start(t, Config{}, fromAfar)
	c := s.dial()
	c.ask(nil, ball(2))
	if c.nextFrame(); c.frame.Encoding != asJPEG || c.frame.Final {
		t.Errorf("the first frame is %s, final %v", c.frame.Encoding, c.frame.Final)
	}
	p := visit(t, s.URL(), "#subject=sphere&frequency=2&--size=200x100")
	if d := difference(p.picture(), rendered(t, ball(2), yunzi.Args{"size": "200x100"})); d != 0 {
		t.Errorf("the picture differs by %g", d)
	}
}

// cable relays connections to a studio, and can be pulled out.
type cable struct {
	net.Listener
	target atomic.Pointer[running] // nil while it is out
	open   sync.Map
}

func (c *cable) relay() {
	for {
		near, err := c.Accept()
		if err != nil {
			return
		}
		c.open.Store(near, true)
		go func() {
			defer near.Close()
			target := c.target.Load()
			if target == nil {
				return
			}
			if far, err := net.Dial("tcp", target.listener.Addr().String()); err == nil {
				go func() { _, _ = io.Copy(far, near); far.Close() }()
				_, _ = io.Copy(near, far)
			}
		}()
	}
}

func (c *cable) plugInto(target *running) {
	c.target.Store(target)
	for near := range c.open.Range {
		near.(net.Conn).Close()
	}
}

func TestPageComesBackByItself(t *testing.T) {
	s := start(t, Config{})
	c := &cable{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	defer c.Close()
	c.plugInto(s)
	go c.relay()
	p := visit(t, "http://"+c.Addr().String()+"/"+s.guard.token+"/", "#subject=sphere&frequency=2")

	c.plugInto(nil)
	p.waitText("#notices", "lost")
	p.screenshot("lost")
	p.enter("#param-frequency", "3")
	c.plugInto(s)
	p.waitFigure("Triangles", "180")
	p.wait(`$('#notices').textContent === ''`)

	c.plugInto(start(t, Config{})) // which has another token
	p.waitText("#notices", "restarted")
}
