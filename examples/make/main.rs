include!("cuda.rs");

fn main() {
    let mut version = 0;
    let status = unsafe { cudaRuntimeGetVersion(&mut version) };
    assert_eq!(status, cudaSuccess);
    println!("headers {CUDART_VERSION}, library {version}");
}
