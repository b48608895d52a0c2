// Builds one geometry with three.js again and again, and prints its triangles and the mean
// nanoseconds for each. NODE_PATH must lead to npm's three.
const { join, dirname } = require("node:path");
const { pathToFileURL } = require("node:url");

import(pathToFileURL(join(dirname(require.resolve("three")), "three.module.js"))).then((THREE) => {
  const vase = Array.from({ length: 65 }, (_, i) => new THREE.Vector2(2 + Math.sin(i / 8), i / 16));
  const build = {
    sphere: () => new THREE.SphereGeometry(1, 128, 64),
    icosphere: () => new THREE.IcosahedronGeometry(1, 31),
    lathe: () => new THREE.LatheGeometry(vase, 128),
  }[process.argv[2]];
  const times = [];
  for (const end = performance.now() + 1000; performance.now() < end; ) {
    const start = performance.now();
    build();
    times.push(performance.now() - start);
  }
  const warm = times.slice(times.length >> 1); // the first half lets the compiler settle
  const geometry = build();
  console.log((geometry.index ?? geometry.attributes.position).count / 3, (1e6 * warm.reduce((a, b) => a + b)) / warm.length);
});
