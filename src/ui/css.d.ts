/** scripts/bundle.js turns a style sheet into its minified text. */
declare module '*.css' {
  const css: string;
  export default css;
}
