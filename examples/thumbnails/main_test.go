package main

import (
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

const tetrahedron = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

func post(timeout time.Duration, path, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	service(timeout).ServeHTTP(w, httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)))
	return w
}

func TestAModelGivesItsPicture(t *testing.T) {
	img, err := png.Decode(post(time.Hour, "/obj", tetrahedron).Body)
	if err != nil {
		t.Fatal(err)
	}
	_, _, _, middle := img.At(128, 150).RGBA()
	_, _, _, corner := img.At(0, 0).RGBA()
	if img.Bounds().Dx() != 256 || middle != 0xffff || corner != 0 {
		t.Errorf("the picture is %v, with alpha %d in the middle and %d in the corner", img.Bounds(), middle, corner)
	}
}

func TestRefusals(t *testing.T) {
	const outside = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"main.go","byteLength":36}]}`
	for _, c := range []struct {
		timeout    time.Duration
		path, body string
		status     int
		cause      string
	}{
		{time.Hour, "/yaml", "", http.StatusNotFound, ""},
		{time.Hour, "/obj", "f 1 2 3", http.StatusUnprocessableEntity, "line 1"},
		{time.Hour, "/gltf", outside, http.StatusUnprocessableEntity, "main.go"},
		{time.Hour, "/obj", tetrahedron + strings.Repeat("f 1 2 3\n", limits.Triangles), http.StatusUnprocessableEntity, "limit"},
		{time.Hour, "/obj", strings.Repeat(" ", maxUpload+1), http.StatusRequestEntityTooLarge, ""},
		{0, "/obj", tetrahedron, http.StatusServiceUnavailable, ""},
	} {
		if w := post(c.timeout, c.path, c.body); w.Code != c.status || !strings.Contains(w.Body.String(), c.cause) {
			t.Errorf("got %d %.100q, want %d %q", w.Code, w.Body, c.status, c.cause)
		}
	}
}
