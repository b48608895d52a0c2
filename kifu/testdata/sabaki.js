// Parses and replays every record in a folder with Sabaki's packages, for BenchmarkBesideSabaki.
// Prints the seconds that a warmed-up pass took, and the stones left on all the boards.
const fs = require('fs')
const path = require('path')
const sgf = require('@sabaki/sgf')
const Board = require('@sabaki/go-board')

const folder = process.argv[2]
const records = fs.readdirSync(folder).map(name => fs.readFileSync(path.join(folder, name), 'utf8'))

function replay(text) {
  const [root] = sgf.parse(text)
  const [width, height = width] = (root.data.SZ ?? ['19'])[0].split(':').map(Number)
  let board = Board.fromDimensions(width, height)
  for (let node = root; node; node = node.children[0]) {
    for (const [name, sign] of [['AE', 0], ['AB', 1], ['AW', -1]]) {
      for (const value of node.data[name] ?? []) {
        for (const point of sgf.parseCompressedVertices(value)) board.set(point, sign)
      }
    }
    if (node.data.B) board = board.makeMove(1, sgf.parseVertex(node.data.B[0]))
    if (node.data.W) board = board.makeMove(-1, sgf.parseVertex(node.data.W[0]))
  }
  return board.signMap.flat().filter(sign => sign !== 0).length
}

records.slice(0, 100).forEach(replay)
const start = performance.now()
const stones = records.reduce((sum, text) => sum + replay(text), 0)
console.log((performance.now() - start) / 1000, stones)
