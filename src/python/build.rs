//! The build script. It tells the binding which Python it is for, as `raw` depends on that.

fn main() {
    println!("cargo::rerun-if-changed=src/python/build.rs");
    #[cfg(feature = "python")]
    pyo3_build_config::use_pyo3_cfgs();
}
