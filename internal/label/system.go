package label

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

// library is the fonts under some folders, each parsed only when a search reaches it.
type library struct {
	folders func() []string
	once    sync.Once
	files   []func() *sfnt.Font
}

var installed = library{folders: systemFolders}

func (f *Font) library() *library { return cmp.Or(f.system, &installed) }

func systemFolders() []string {
	home, _ := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return []string{
			filepath.Join(cmp.Or(os.Getenv("WINDIR"), `C:\Windows`), "Fonts"),
			filepath.Join(os.Getenv("LOCALAPPDATA"), "Microsoft", "Windows", "Fonts"),
		}
	case "darwin":
		return []string{filepath.Join(home, "Library/Fonts"), "/Library/Fonts", "/System/Library/Fonts"}
	}
	folders := []string{filepath.Join(home, ".fonts")}
	data := filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
	for _, folder := range append(data, cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local/share"))) {
		folders = append(folders, filepath.Join(folder, "fonts"))
	}
	return folders
}

// preferred begins the file names of plain fonts that cover many characters, best first.
var preferred = [...]string{
	"notosanscjk-regular", "notosanscjk", "sourcehansans", "wqy", "droidsansfallback", "nanumgothic", // Linux
	"pingfang", "hiragino sans gb", "applesdgothicneo", "arial unicode", // macOS
	"msyh.", "yugothm.", "meiryo.", "malgun.", "msjh.", "segoeui.", "seguisym.", // Windows
	"dejavusans.", "notosans",
}

func preference(path string) int {
	name := strings.ToLower(filepath.Base(path))
	rank := slices.IndexFunc(preferred[:], func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	if rank < 0 {
		rank = len(preferred)
	}
	if strings.Contains(name, "bold") || strings.Contains(name, "italic") {
		return 2*rank + 1
	}
	return 2 * rank
}

// fonts yields the library's fonts, best first, with nil for a file that cannot be read.
func (l *library) fonts(yield func(*sfnt.Font) bool) {
	l.once.Do(l.scan)
	for _, parse := range l.files {
		if !yield(parse()) {
			return
		}
	}
}

func (l *library) scan() {
	var paths []string
	for _, folder := range l.folders() {
		// The separator makes WalkDir follow a folder that is a link. One that is absent holds no fonts.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			switch strings.ToLower(filepath.Ext(path)) {
			case ".ttf", ".otf", ".ttc", ".otc":
				if !strings.HasPrefix(filepath.Base(path), "LastResort") { // macOS's boxes for every character
					paths = append(paths, path)
				}
			}
			return nil
		})
	}
	slices.SortStableFunc(paths, func(a, b string) int { return preference(a) - preference(b) })
	for _, path := range paths {
		l.files = append(l.files, sync.OnceValue(func() *sfnt.Font {
			parsed, _ := parseFile(path)
			return parsed
		}))
	}
}

// Check returns nil if every character of text can be drawn. Otherwise its error names
// some that cannot, and the font to install. It is a warning: the rest is still drawn.
func (f *Font) Check(text string) error {
	var missing []rune
	for _, char := range printable(text) {
		if len(missing) < 8 && f.glyph(char, false).missing && !slices.Contains(missing, char) {
			missing = append(missing, char)
		}
	}
	if missing == nil {
		return nil
	}
	remedy := "the Noto font for that script (Debian and Ubuntu: fonts-noto-core)"
	if slices.ContainsFunc(missing, func(char rune) bool { return ideographic(char) || unicode.Is(unicode.Hangul, char) }) {
		remedy = "Noto Sans CJK (Debian and Ubuntu: fonts-noto-cjk)"
	}
	return fmt.Errorf("no font has the characters %q: install %s, or name a font file that has them", string(missing), remedy)
}
