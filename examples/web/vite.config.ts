export default {
    base: "./",
    build: { chunkSizeWarningLimit: 700 }, // kB; three.js alone is over the usual 500
    // Only needed while the package is a link into this checkout.
    server: { fs: { allow: [".", "../../bindings/javascript/dist"] } },
};
