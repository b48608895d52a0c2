package kifu

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	charsetProperty = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bC[a-z]*A[a-z]*\s*\[\s*([\w-]+)\s*\]`) })
	lineEnds        = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\n\r", "\n", "\r", "\n")
	})
)

// decode comes before any parsing, since a Shift_JIS or GBK character can end in the byte of \ or ].
func decode(data []byte, o Options) (string, error) {
	var text string
	switch {
	case o.Encoding != "":
		named := encodingNamed(o.Encoding)
		if named == nil {
			return "", fmt.Errorf("%q is not a known encoding: try utf-8, gbk, big5, shift_jis, euc-jp, euc-kr or latin1", o.Encoding)
		}
		text = convert(data, named)
	case utf8.Valid(data) && !bytes.Contains(data, []byte("\x1b$")): // that escape is ISO-2022's
		text = strings.TrimPrefix(string(data), "\uFEFF")
	default:
		text = decodeLegacy(data, o.Warn)
	}
	if strings.Contains(text, "\r") {
		text = lineEnds().Replace(text)
	}
	return text, nil
}

// decodeLegacy believes CA if the bytes fit it. All bytes fit a Western encoding, which is also what
// editors declare when they know no better, so that gives way to a sure guess.
func decodeLegacy(data []byte, warn func(string)) string {
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return convert(data, unicode.UTF8)
	}
	var declared encoding.Encoding
	if match := charsetProperty().FindSubmatch(data); match != nil {
		declared = encodingNamed(string(match[1]))
	}
	western := declared == charmap.Windows1252
	if declared != nil && !western {
		if text := convert(data, declared); !strings.ContainsRune(text, utf8.RuneError) {
			return text
		}
	}
	guess := detect(data)
	sure := guess.Confidence >= 50
	guessed := cmp.Or(encodingNamed(guess.Charset), encoding.Encoding(charmap.Windows1252))
	if _, singleByte := guessed.(*charmap.Charmap); western && (singleByte || !sure) {
		return convert(data, declared)
	}
	if !sure && warn != nil {
		name, _ := htmlindex.Name(guessed)
		warn(fmt.Sprintf("the record's text is too short to be sure of its encoding, and was read as %s; if names look wrong, give the encoding", name))
	}
	return convert(data, guessed)
}

// detect shows chardet only the words that are not ASCII, since moves would drown the few names.
func detect(data []byte) chardet.Result {
	var sample []byte
	for word := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r == '[' || r == '\n' || r == ' ' }) {
		if len(sample) < 4096 && slices.ContainsFunc(word, func(b byte) bool { return b >= utf8.RuneSelf || b == 0x1b }) {
			sample = append(append(sample, word...), ' ')
		}
	}
	sample = bytes.Repeat(sample, 1+100/(1+len(sample))) // it does not judge ten characters or fewer
	results, err := chardet.NewTextDetector().DetectAll(sample)
	if err != nil {
		return chardet.Result{}
	}
	// Ties come in no fixed order.
	order := []string{"Big5", "EUC-JP", "Shift_JIS", "EUC-KR", "GB18030"}
	return slices.MaxFunc(results, func(a, b chardet.Result) int {
		return cmp.Or(a.Confidence-b.Confidence, slices.Index(order, a.Charset)-slices.Index(order, b.Charset), cmp.Compare(b.Charset, a.Charset))
	})
}

// encodingNamed returns nil for a name that it does not know.
func encodingNamed(name string) encoding.Encoding {
	name = strings.ToLower(name)
	alias := map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "euckr": "euc-kr", "eucjp": "euc-jp", "latin-1": "latin1"}
	named, _ := htmlindex.Get(cmp.Or(alias[name], name))
	return named
}

// convert lets a byte order mark overrule the encoding. What does not fit becomes U+FFFD.
func convert(data []byte, from encoding.Encoding) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	return strings.ToValidUTF8(string(text), "\uFFFD")
}
