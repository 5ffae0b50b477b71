#ifdef __cplusplus
}
#endif

#if defined __GNUC__ || defined __clang__
#pragma GCC diagnostic pop
#else
#pragma warning(pop)
#endif
