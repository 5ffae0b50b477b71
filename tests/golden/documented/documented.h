/** The most that a queue holds. */
#define QUEUE_LIMIT 64
#define QUEUE_NAME "main" /**< The default queue's name. */
#define QUEUE_DEFAULT ((queue_t)0x1)
#define queue_push queue_push_v2

typedef struct queue *queue_t;

/** How a call ended. */
typedef enum {
    QUEUE_OK,   ///< It worked.
    QUEUE_FULL, ///< There was no room; see ::QUEUE_LIMIT.
} queue_status;

/**
 * \brief Adds an item.
 *
 * Copies \p size bytes from \p item, as in:
 * \code
 *     queue_push(QUEUE_DEFAULT, &item, sizeof item);
 * \endcode
 *
 * \param[in] queue - where it goes
 * \param item  - the bytes, which may be
 *                anywhere in items[0] to items[n]
 * \note See https://example.org/queues.
 * \return ::QUEUE_OK or ::QUEUE_FULL
 * \sa ::queue_flush, ::not_declared
 */
queue_status queue_push(queue_t queue, const void *item, unsigned long size);

__attribute__((deprecated("queues flush \"themselves\""))) void queue_flush(queue_t queue);
extern const char *const queue_version;
int queue_log(const char *format, ...);
