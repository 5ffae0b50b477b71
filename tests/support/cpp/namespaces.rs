let label = store_Item_Label { width: 7 };
let mut item: store_type_Stock =
    store_Item { price: 5, outer: Item { global: 6 }, label, ..std::mem::zeroed() };
println!("{} {} {}", store_count(&item), store_type_count(&mut item, 3), store_count1(item.outer));
println!("{store_visitors} {store_usual} {}", store_type_store_version());
