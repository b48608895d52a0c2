// Builds one geometry with three.js again and again, and prints its triangles and the mean
// nanoseconds for each. The arguments are its name and its detail. NODE_PATH must lead to npm's three.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// An import alone would not look on NODE_PATH.
const THREE = await import(new URL("three.module.js", pathToFileURL(createRequire(import.meta.url).resolve("three"))).href);

const detail = Number(process.argv[3]);
const vase = Array.from({ length: detail + 1 }, (_, i) => new THREE.Vector2(2 + Math.sin((8 * i) / detail), (4 * i) / detail));
const build = {
  sphere: () => new THREE.SphereGeometry(1, 2 * detail, detail),
  icosphere: () => new THREE.IcosahedronGeometry(1, detail / 2 - 1),
  lathe: () => new THREE.LatheGeometry(vase, 2 * detail),
}[process.argv[2]];

const times = [];
let geometry;
for (const end = performance.now() + 1000; performance.now() < end || times.length < 4; ) {
  const start = performance.now();
  geometry = build();
  times.push(performance.now() - start);
}
const warm = times.slice(times.length >> 1); // the first half lets the compiler settle
console.log((geometry.index ?? geometry.attributes.position).count / 3, (1e6 * warm.reduce((a, b) => a + b)) / warm.length);
