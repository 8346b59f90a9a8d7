/** The bundler copies the file, and gives its address relative to the script. */
declare module "*.wasm.gz" {
  const address: string;
  export default address;
}
