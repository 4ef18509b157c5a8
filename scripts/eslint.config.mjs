// The lint of the exported page's JavaScript. ./check runs it.
const BROWSER = [
  'addEventListener', 'Blob', 'createImageBitmap', 'devicePixelRatio', 'document', 'fetch', 'location', 'matchMedia', 'Option',
  'requestAnimationFrame', 'ResizeObserver', 'TextDecoder', 'URLSearchParams',
];
const RULES = [
  'array-callback-return', 'eqeqeq', 'no-const-assign', 'no-dupe-keys', 'no-duplicate-imports', 'no-eval', 'no-shadow', 'no-undef',
  'no-unreachable', 'no-unsafe-optional-chaining', 'no-unused-private-class-members', 'no-unused-vars', 'no-var', 'prefer-const',
];

export default [{
  languageOptions: { globals: Object.fromEntries(BROWSER.map((name) => [name, 'readonly'])) },
  rules: {
    ...Object.fromEntries(RULES.map((name) => [name, 'error'])),
    // The users' text stays text.
    'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'outerHTML' }, { property: 'insertAdjacentHTML' }],
  },
}];
