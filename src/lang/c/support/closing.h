#ifdef __cplusplus
}
#elif !defined __STDC_VERSION__ || __STDC_VERSION__ < 199901L
#pragma pop_macro("inline")
#endif

#if defined __GNUC__ || defined __clang__
#pragma GCC diagnostic pop
#else
#pragma warning(pop)
#endif
