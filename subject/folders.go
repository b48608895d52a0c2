package subject

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/yunzi3d/yunzi/format"
)

// folders is a file system of some folder trees on disk, which neither ".." nor a
// symbolic link leaves. Paths are absolute, and base is the folder that holds them all.
type folders struct {
	base    string
	allowed []string
	opened  func(path string) // may be nil
}

// foldersOf returns the trees of own and, unless it is "", extra, with the place of own among them.
func foldersOf(own, extra string, opened func(string)) (files fs.FS, dir string, err error) {
	if own, err = filepath.Abs(own); err != nil {
		return nil, "", err
	}
	f := folders{own, []string{own}, opened}
	if extra != "" {
		if extra, err = filepath.Abs(extra); err != nil {
			return nil, "", err
		}
		f.allowed = []string{extra, own}
		for !holds(f.base, extra) && f.base != filepath.Dir(f.base) {
			f.base = filepath.Dir(f.base)
		}
	}
	return f, f.relative(".", own), nil
}

func holds(folder, name string) bool {
	rel, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(rel)
}

// relative respells an absolute name inside base as seen from dir. Any other name stays as it is.
func (f folders) relative(dir, name string) string {
	rel, err := filepath.Rel(filepath.Join(f.base, dir), name)
	if err != nil || !holds(f.base, name) {
		return name
	}
	return filepath.ToSlash(rel)
}

// root opens the tree that holds name. The folders that lead to a tree can be listed.
func (f folders) root(name string) (root *os.Root, inside string, err error) {
	full := filepath.Join(f.base, filepath.FromSlash(name))
	for _, folder := range f.allowed {
		if holds(folder, full) {
			root, err = os.OpenRoot(folder)
			inside, _ = filepath.Rel(folder, full) // holds has checked it
			return root, inside, err
		}
	}
	for _, folder := range f.allowed {
		if holds(full, folder) && holds(f.base, full) {
			root, err = os.OpenRoot(full)
			return root, ".", err
		}
	}
	return nil, "", format.ErrOutside
}

func (f folders) Open(name string) (fs.File, error) {
	root, inside, err := f.root(name)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := root.FS().Open(filepath.ToSlash(inside))
	if err == nil && f.opened != nil {
		if info, err := file.Stat(); err == nil && !info.IsDir() {
			f.opened(filepath.Join(root.Name(), inside))
		}
	}
	return file, err
}

// Stat does not open the file, which for a pipe could wait for ever.
func (f folders) Stat(name string) (fs.FileInfo, error) {
	root, inside, err := f.root(name)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.Stat(inside)
}
