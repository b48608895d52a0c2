package studio

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi"
)

func TestWrongTokenHostOrOriginIsRefused(t *testing.T) {
	s := start(t, Config{})
	own := must(url.Parse(s.URL()))
	if own.Hostname() != "127.0.0.1" || len(s.guard.token) < 26 || s.guard.token == start(t, Config{}).guard.token {
		t.Fatalf("the address is %s", own)
	}
	routes := []string{"GET ", "GET main.js", "GET catalogue", "GET thumbnails/stone", "GET socket", "GET saved/1", "POST files", "POST save", "POST command"}
	for name, c := range map[string]struct {
		spoil   func(r *http.Request)
		refused bool
	}{
		"nothing wrong": {func(*http.Request) {}, false},
		"own origin":    {func(r *http.Request) { r.Header.Set("Origin", "http://"+own.Host) }, false},
		"a tunnel":      {func(r *http.Request) { r.Host = "localhost:9"; r.Header.Set("Origin", "http://localhost:9") }, false},
		"no token":      {func(r *http.Request) { r.URL.Path = "/" + strings.TrimPrefix(r.URL.Path, own.Path) }, true},
		"short token":   {func(r *http.Request) { r.URL.Path = "/" + r.URL.Path[2:] }, true},
		"wrong token":   {func(r *http.Request) { r.URL.Path = "/1" + r.URL.Path[2:] }, true},
		"other name":    {func(r *http.Request) { r.Host = "site.example:" + own.Port() }, true},
		"other number":  {func(r *http.Request) { r.Host = "192.0.2.1:" + own.Port() }, true},
		"other origin":  {func(r *http.Request) { r.Header.Set("Origin", "http://site.example") }, true},
		"other port":    {func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") }, true},
		"null origin":   {func(r *http.Request) { r.Header.Set("Origin", "null") }, true},
	} {
		for _, route := range routes {
			method, path, _ := strings.Cut(route, " ")
			r := must(http.NewRequest(method, s.URL()+path, nil))
			c.spoil(r)
			if status, body := answerTo(r); (status == http.StatusForbidden) != c.refused || strings.Contains(string(body), s.guard.token) {
				t.Errorf("%s, %s: %d %.80s", name, route, status, body)
			}
		}
	}
}

func TestTicketWorksOnce(t *testing.T) {
	s := start(t, Config{})
	for _, want := range []int{http.StatusOK, http.StatusForbidden} {
		if status, _ := answerTo(must(http.NewRequest(http.MethodGet, s.Ticket(), nil))); status != want {
			t.Errorf("status %d, not %d", status, want)
		}
	}
}

func TestHostsOfAnotherAddress(t *testing.T) {
	g := guard{name: "Desk.example"}
	for host, want := range map[string]bool{
		"desk.example:80": true, "192.0.2.1:80": true, "[2001:db8::1]:80": true, "localhost": true,
		"site.example:80": false, "localhost.example": false, "": false,
	} {
		if g.knows(host) != want {
			t.Errorf("%q: want %v", host, want)
		}
	}
}

func TestOnlyNamedAndUploadedFilesAreReached(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	writeFiles(t, folder, "named.obj", tetrahedron, "private.obj", triangle, "private.png", pngOf("red"))
	s := start(t, Config{Subject: "named.obj"})
	private := filepath.Join(folder, "private.obj")
	const scene = "version: 1\nsubjects:\n  - subject: %q\n"
	s.upload("near.yaml", fmt.Sprintf(scene, "private.obj"), "full.yaml", fmt.Sprintf(scene, private),
		"up.yaml", fmt.Sprintf(scene, must(filepath.Rel(s.library.uploads, private))), "own.yaml", fmt.Sprintf(scene, "own.obj"), "own.obj", triangle)

	for _, allowed := range []string{"named.obj", "own.obj", "own.yaml"} {
		if side := s.dial().show(nil, choice{Subject: allowed}); len(side.Problems) > 0 {
			t.Errorf("%s: %v", allowed, side.Problems)
		}
	}
	for _, o := range []order{
		{Subject: "private.obj"},
		{Subject: private},
		{Subject: "named.obj/../private.obj"},
		{Subject: "near.yaml"},
		{Subject: "full.yaml"},
		{Subject: "up.yaml"},
		{choice: choice{"sphere", yunzi.Args{"texture": "private.png"}}},
		{choice: choice{"named.obj", yunzi.Args{"texture": "private.png"}}},
		{Subject: "sphere", View: yunzi.Args{"background": "private.png"}},
		{Subject: "sphere", View: yunzi.Args{"environment": "private.png"}},
	} {
		if side := s.dial().show(o.View, o.choice); len(side.Problems) == 0 {
			t.Errorf("%v was shown", o)
		}
		o.Format = ".png"
		if _, body := s.post("save", o); !strings.Contains(string(body), `"error"`) {
			t.Errorf("%v was saved: %s", o, body)
		}
	}
	if status, _ := s.get("thumbnails/private.obj"); status != http.StatusNotFound {
		t.Errorf("a thumbnail of a file: %d", status)
	}
}

func TestUploadsStayInTheirFolderAndWithinTheLimit(t *testing.T) {
	s := start(t, Config{})
	outside := filepath.Join(t.TempDir(), "out.obj")
	for _, name := range []string{"../out.obj", "a/../../out.obj", outside, "", ".", "a\x00.obj"} {
		if status, body := s.upload(name, triangle); status != http.StatusBadRequest {
			t.Errorf("%q: %d %s", name, status, body)
		}
	}
	if entries := must(os.ReadDir(s.folder)); len(entries) > 0 || len(s.library.names()) > 0 {
		t.Errorf("%v was kept", entries)
	}

	r := must(http.NewRequest(http.MethodPost, s.URL()+"files", zeros{}))
	r.ContentLength = maxUpload + 1
	r.Header.Set("Expect", "100-continue")
	if status, body := answerTo(r); status != http.StatusRequestEntityTooLarge || !strings.Contains(string(body), "512 MB") {
		t.Errorf("past the limit: %d %s", status, body)
	}

	s.upload("kept.obj", triangle)
	s.library.mu.Lock()
	s.library.uploaded["large.obj"] = maxKept - int64(len(triangle))
	s.library.mu.Unlock()
	if _, body := s.upload("kept.obj", tetrahedron); !strings.Contains(string(body), "at most 2 GB") {
		t.Errorf("when full: %s", body)
	}
	if kept := must(os.ReadFile(filepath.Join(s.library.uploads, "kept.obj"))); string(kept) != triangle {
		t.Errorf("a refused upload left %q", kept)
	}
	s.stop()
	if _, err := os.Stat(s.folder); !os.IsNotExist(err) {
		t.Errorf("the uploads outlast the studio: %v", err)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }
