// The linter's packages are installed under .ci, so they are looked for there.
import { createRequire } from 'node:module';

const js = createRequire(new URL('../../.ci/package.json', import.meta.url))('@eslint/js');

export default [
  js.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // tsc knows the browser's names
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
        property,
        message: 'Text from files must stay text.',
      }))],
    },
  },
];
